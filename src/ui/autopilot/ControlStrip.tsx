import type { ReactNode } from "react";
import { useLive } from "../../store/autopilotDriver";
import { CommandButton } from "../shell/CommandButton";
import { Clock, Interventions } from "./controls";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

/** The clock, and the controls that a lecture needs most. */
export default function ControlStrip(): ReactNode {
  const speed = useLive((state) => state.speed);

  return (
    <section
      aria-label="Autopilot controls"
      className="flex flex-wrap items-center gap-1.5 border-t bg-surface px-4 py-1.5"
    >
      <Clock />
      <label className="flex items-center gap-1.5 text-muted">
        Speed
        <select
          className="input w-auto text-ink"
          value={speed}
          onChange={({ target }) => useLive.setState({ speed: Number(target.value) })}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </label>
      <CommandButton id="stepAutopilot" className="btn btn-small" />

      <Interventions className="btn btn-small" />
    </section>
  );
}
