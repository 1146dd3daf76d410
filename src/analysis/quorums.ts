// An edited quorum can be any condition, so what it asks for is found by trying sets of votes.
import { editOf } from "../expressions/rules";
import { worstWork } from "../expressions/term";
import { intersection, NO_NODES, type NodeSet, sizeOf, subsetsOf } from "../model/nodeSet";
import { isOff, type Params } from "../model/params";
import { isQuorum, type QuorumId, quorumSize } from "../model/quorum";

/** In operations of the expression. Trying sets must leave a step within a frame. */
const MOST_WORK = 50_000;

/** Null where trying the edited quorum on each of them would take too long. */
function subsetsToTry(params: Params, rule: QuorumId, nodes: NodeSet): NodeSet[] | null {
  const edit = editOf(params.rules, rule);
  return edit && 2 ** sizeOf(nodes) * worstWork(edit.root) <= MOST_WORK ? subsetsOf(nodes) : null;
}

/** The nodes whose votes a handler would count. */
const counted = (params: Params, nodes: NodeSet): NodeSet =>
  isOff(params, "vote.eligibleOnly") ? nodes : intersection(nodes, params.eligible);

/** False only where it is certain that no votes from `nodes` suffice. An edited quorum may accept fewer, yet not all. */
export function maySuffice(
  params: Params,
  rule: QuorumId,
  nodes: NodeSet,
  suffice: (votes: NodeSet) => boolean,
): boolean {
  if (!editOf(params.rules, rule)) return suffice(nodes);
  const voters = counted(params, nodes);
  // A quorum is only ever tested once a vote has arrived, and then without its vote if the sender's does not count.
  const isPossible = (votes: NodeSet): boolean => (votes !== NO_NODES || voters !== nodes) && suffice(votes);
  return isPossible(voters) || (subsetsToTry(params, rule, voters)?.some(isPossible) ?? true);
}

/** Whether votes from `nodes` may be a quorum of all the configurations at once. */
export const mayFormQuorum = (
  params: Params,
  rule: QuorumId,
  configurations: readonly NodeSet[],
  nodes: NodeSet,
): boolean =>
  maySuffice(params, rule, nodes, (votes) => configurations.every((voters) => isQuorum(params, rule, voters, votes)));

/** How many of a configuration make a quorum, whoever they are. Null where no such number is known. */
export function votesNeeded(params: Params, rule: QuorumId, configuration: NodeSet): number | null {
  if (!editOf(params.rules, rule)) {
    const halfSuffices = configuration !== NO_NODES && isOff(params, "quorum.strictMajority");
    return halfSuffices ? Math.ceil(sizeOf(configuration) / 2) : quorumSize(configuration);
  }
  const subsets = subsetsToTry(params, rule, counted(params, params.nodes)) ?? [];
  const shareOf = (votes: NodeSet): number => sizeOf(intersection(configuration, votes));
  const quorums = subsets.filter((votes) => isQuorum(params, rule, configuration, votes));
  const least = Math.min(...quorums.map(shareOf));
  const isThreshold =
    quorums.length > 0 && subsets.filter((votes) => shareOf(votes) >= least).length === quorums.length;
  return isThreshold ? least : null;
}
