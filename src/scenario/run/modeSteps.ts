import type { NodeId } from "../../model/nodeSet";
import type { Change, Frame } from "./frame";
import { type Mode, modeOf } from "./modes";
import { collectorOf, withRoundClosed } from "./preVoting";

/** A node that comes to lead or follow has no more use for its pre-voting round. */
export function modeChange(frame: Frame, node: NodeId, mode: Mode): Change | null {
  if (mode === modeOf(frame.modes, node)) return null;
  const modes = { ...frame.modes, [node]: mode };
  if (mode.name === "candidate") return { modes };
  return { modes, collectors: { ...frame.collectors, [node]: withRoundClosed(collectorOf(frame.collectors, node)) } };
}
