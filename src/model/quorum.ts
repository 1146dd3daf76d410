import type { ClusterState } from "./clusterState";
import type { CoordinationState } from "./coordinationState";
import { has, intersection, NO_NODES, type NodeId, type NodeSet, sizeOf, withId } from "./nodeSet";
import { type ElectionStrategy, isEligible, isOff, obeys, type Params } from "./params";

/** The true definition, a strict majority. Properties use it whatever rules are off. */
export function hasQuorum(configuration: NodeSet, votes: NodeSet): boolean {
  return 2 * sizeOf(intersection(configuration, votes)) > sizeOf(configuration);
}

export const quorumSize = (configuration: NodeSet): number => Math.floor(sizeOf(configuration) / 2) + 1;

export const hasQuorumOfBoth = (state: ClusterState, votes: NodeSet): boolean =>
  hasQuorum(state.lastCommittedConfiguration, votes) && hasQuorum(state.lastAcceptedConfiguration, votes);

/** A quorum as the handlers count it. */
export function isQuorum(params: Params, configuration: NodeSet, votes: NodeSet): boolean {
  if (!isOff(params, "quorum.strictMajority")) return hasQuorum(configuration, votes);
  return configuration !== NO_NODES && 2 * sizeOf(intersection(configuration, votes)) >= sizeOf(configuration);
}

export function addVote(params: Params, votes: NodeSet, voter: NodeId): NodeSet {
  return obeys(params, "vote.eligibleOnly", isEligible(params, voter)) ? withId(votes, voter) : votes;
}

export function satisfiesAdditionalQuorumConstraints(strategy: ElectionStrategy, votes: NodeSet): boolean {
  if (strategy === "default") return true;
  return "needsVoteOf" in strategy ? has(votes, strategy.needsVoteOf) : sizeOf(votes) !== strategy.notExactlyVotes;
}

export function isElectionQuorum(params: Params, accepted: ClusterState, votes: NodeSet): boolean {
  return (
    obeys(params, "electionQuorum.committed", isQuorum(params, accepted.lastCommittedConfiguration, votes)) &&
    obeys(params, "electionQuorum.accepted", isQuorum(params, accepted.lastAcceptedConfiguration, votes)) &&
    satisfiesAdditionalQuorumConstraints(params.strategy, votes)
  );
}

export function isPublishQuorum(params: Params, node: CoordinationState, votes: NodeSet): boolean {
  const committed = node.lastAcceptedState.lastCommittedConfiguration;
  return (
    obeys(params, "publishQuorum.committed", isQuorum(params, committed, votes)) &&
    obeys(params, "publishQuorum.published", isQuorum(params, node.lastPublishedConfiguration, votes))
  );
}
