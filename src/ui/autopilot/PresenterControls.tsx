import type { ReactNode } from "react";
import { Clock, Interventions } from "./controls";

export default function PresenterControls(): ReactNode {
  return (
    <section
      aria-label="Autopilot controls"
      className="flex items-center gap-1.5 max-sm:[&_p]:min-w-0 max-sm:[&_p>:last-child]:hidden"
    >
      <Clock />
      <Interventions className="btn px-2" />
    </section>
  );
}
