// An edited rule may refuse the direct steps of a proof, and still let the same nodes reach the goal.
import { keyId } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import { handle } from "../../model/handle";
import { type Input, inputFor } from "../../model/input";
import type { Message } from "../../model/messages";
import type { NodeId } from "../../model/nodeSet";
import { isEdited, type Params } from "../../model/params";

const MOST_TERMS_BETWEEN = 1000;

/** The lower terms that a node must enter before it can vote in term t. None if it can at once, or never. */
export function termsBefore(params: Params, voter: CoordinationState, candidate: NodeId, t: number): number[] {
  if (!isEdited(params, "startJoin.higherTerm")) return [];
  const entered = (node: CoordinationState, term: number): CoordinationState | null => {
    const effect = handle(params, node, { kind: "startJoin", candidate, term });
    return typeof effect === "string" ? null : effect.node;
  };
  const terms: number[] = [];
  let node = voter;
  for (let term = voter.currentTerm + 1; !entered(node, t); term++) {
    if (term >= t || term > voter.currentTerm + MOST_TERMS_BETWEEN) return [];
    const next = entered(node, term);
    if (next) terms.push(term);
    node = next ?? node;
  }
  return terms;
}

/** All that counting votes and accepting a state can change. */
const countingKey = (node: CoordinationState): string =>
  [
    node.joinVotes,
    node.electionWon,
    node.lastPublishedVersion,
    node.publishVotes,
    keyId(node.lastAcceptedState),
  ].join();

/** Whether a node reaches a goal by handling some of the messages, in any order, and the acknowledgement that it sends itself. */
export function canReachByCounting(
  params: Params,
  counter: CoordinationState,
  messages: readonly Message[],
  isGoal: (node: CoordinationState, sent: Message | null) => boolean,
): boolean {
  const seen = new Set<string>();
  const canReach = (node: CoordinationState, inputs: readonly Input[]): boolean =>
    inputs.some((input) => {
      const effect = handle(params, node, input);
      if (typeof effect === "string") return false;
      const { node: next, sent } = effect;
      if (isGoal(next, sent)) return true;
      const isFirstAcknowledgement = sent?.kind === "publishResponse" && inputs.length === messages.length;
      const available = isFirstAcknowledgement ? [inputFor(sent), ...inputs] : inputs;
      const key = `${countingKey(next)} ${available.length}`;
      if (seen.has(key)) return false;
      seen.add(key);
      return canReach(next, available);
    });
  return canReach(counter, messages.map(inputFor));
}
