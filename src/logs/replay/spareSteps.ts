/** Inference is greedy: it cannot know what later steps will need. This takes out what none of them does. */
import { dequal } from "dequal/lite";
import { getOrCompute } from "../../collections/maps";
import { isToolStep } from "../../engine/nodeTool";
import { sameKey } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import type { NodeId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { isModelStep } from "../../scenario/scenario";
import { outcomeAt, type Taken } from "./steps";

/** A step whose effect lasts longer at its node is kept. */
const STEPS_AHEAD = 50;

/** In all that a line can show of a node. */
const looksTheSame = (a: CoordinationState, b: CoordinationState): boolean =>
  a.currentTerm === b.currentTerm &&
  a.electionWon === b.electionWon &&
  sameKey(a.lastAcceptedState, b.lastAcceptedState);

/** Whether its node's later steps, which are given last first, have the same results without an inferred step. */
function isSpare(params: Params, inferred: Taken, later: readonly Taken[]): boolean {
  const { optionalFrom, step, sender } = inferred;
  const own = optionalFrom && step && isModelStep(step) && outcomeAt(params, optionalFrom, step, sender);
  if (!own || own.type === "refused") return false;
  let [node, without] = [own.node, optionalFrom];
  for (let ahead = 1; ahead <= STEPS_AHEAD; ahead++) {
    const next = later.at(-ahead);
    if (!next) return true;
    if (isToolStep(next.step)) return false;
    if (next.step && isModelStep(next.step)) {
      const other = outcomeAt(params, without, next.step, next.sender);
      if ((other.type === "refused" ? other.rule : null) !== next.rule) return false;
      const outcome = outcomeAt(params, node, next.step, next.sender);
      if (outcome.type === "accepted" && other.type === "accepted") {
        if (!dequal(outcome.sent, other.sent)) return false;
        [node, without] = [outcome.node, other.node];
      }
    }
    if (next.line && !looksTheSame(node, without)) return false;
    if (dequal(node, without)) return true;
  }
  return false;
}

/** Goes backwards, so that a message loses its handlers before its sender is judged. */
export function withoutSpareSteps(params: Params, all: readonly Taken[]): Taken[] {
  const laterAt = new Map<NodeId, Taken[]>();
  const kept: Taken[] = [];
  for (const taken of all.toReversed()) {
    const later = getOrCompute(laterAt, taken.owner, () => []);
    const next = later.at(-1);
    if (!isSpare(params, taken, later)) {
      if (taken.sender) taken.sender.optionalFrom = null;
      later.push(taken);
      kept.push(taken);
    } else if (next) next.previous = taken.previous;
    taken.optionalFrom = null;
  }
  return kept.reverse();
}
