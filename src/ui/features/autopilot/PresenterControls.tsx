import type { ReactNode } from "react";
import { Clock, Interventions, Speed } from "./controls";

export default function PresenterControls(): ReactNode {
  return (
    <section
      aria-label="Autopilot controls"
      className="flex items-center gap-1.5 max-lg:[&_p]:min-w-0 max-lg:[&_p>:last-child]:hidden"
    >
      <Clock />
      <Speed className="max-lg:hidden" />
      <Interventions className="btn px-2" />
    </section>
  );
}
