import { truthOfExpression } from "../analysis/goals";
import type { Frame } from "../engine/frame";
import { shortened } from "../scenario/text";
import { type App, perApp } from "./app";
import { runLive } from "./autopilot/commands";
import { driverOf } from "./autopilot/driver";
import { playerOf, type StopCondition } from "./player";

/** A condition that takes too much work stops the player too: it may be true. */
interface Breakpoint {
  readonly holds: string;
  readonly until: StopCondition;
}

const quoted = ({ holds }: Breakpoint): string => `“${shortened(holds, 80)}”`;

/** Why the player has stopped; null if it was paused for another reason. */
function describeStop(breakpoint: Breakpoint, { cluster, index }: Frame, isAtEnd: boolean): string | null {
  const truth = truthOfExpression(breakpoint, cluster);
  if (truth) return `Paused at step ${index}: ${quoted(breakpoint)} is true.`;
  if (truth === null) return `Paused at step ${index}: ${quoted(breakpoint)} takes too much work to compute.`;
  return isAtEnd ? `Played to the end, and ${quoted(breakpoint)} has not come true.` : null;
}

const breakpointsOf = perApp((app): { latest: Breakpoint | null } => {
  const breakpoints = { latest: null as Breakpoint | null };
  app.view.subscribe(({ mode }, { mode: left }) => {
    const { latest } = breakpoints;
    if (!latest || mode !== "manual" || (left !== "live" && left !== "replaying")) return;
    const { until } = left === "live" ? driverOf(app).getState() : playerOf(app).getSnapshot().context;
    const { frame, run } = app.document.getState();
    const isAtEnd = left === "replaying" && frame.index === run.steps.length;
    const reason = until === latest.until && describeStop(latest, frame, isAtEnd);
    if (reason) app.notices.notify(reason);
  });
  return breakpoints;
});

/** Replays or runs live up to the first step at which `holds` is true, and says why it stops. `holds` must compile. */
export function playUntil(app: App, holds: string, mode: "replaying" | "live"): void {
  const breakpoint: Breakpoint = { holds, until: ({ cluster }) => truthOfExpression(breakpoint, cluster) !== false };
  const { frame, run } = app.document.getState();
  const startsAgain = mode === "replaying" && frame.index === run.steps.length;
  playerOf(app).send({ type: "pause" });
  if (!startsAgain && truthOfExpression(breakpoint, frame.cluster)) {
    app.notices.notify(`${quoted(breakpoint)} is true already, at step ${frame.index}.`);
    return;
  }
  breakpointsOf(app).latest = breakpoint;
  app.notices.notify(`${mode === "live" ? "Running" : "Playing"} until ${quoted(breakpoint)} is true.`);
  if (mode === "live") runLive(app, breakpoint.until);
  else playerOf(app).send({ type: "replay", until: breakpoint.until });
}
