import { isToolAllowed } from "../../../scenario/tools";
import { app, reportError, useDocument } from "../../kit/app";

type Mode = "replaying" | "live";

/** Loads the player and the autopilot on first use. */
export const startUntil = (holds: string, mode: Mode): Promise<void> =>
  import("../../../store/breakpoint").then(({ playUntil }) => playUntil(app, holds, mode)).catch(reportError);

/** The ways to move on that the open run has, each with its verb. */
export function useModes(): (readonly [Mode, string])[] {
  const hasSteps = useDocument(({ run }) => run.steps.length > 0);
  const mayRunLive = useDocument(({ scenario }) => isToolAllowed(scenario, "autopilot"));
  return [
    ...(hasSteps ? [["replaying", "Play"] as const] : []),
    ...(mayRunLive ? [["live", "Run live"] as const] : []),
  ];
}
