import { type ClusterState, freshness, keyLE, sameKey, versionOrMetadataVersion } from "./clusterState";
import type { CoordinationState } from "./coordinationState";
import { reportedKey } from "./messages";
import { NO_NODES, type NodeId, type NodeSet, setOf } from "./nodeSet";
import { obeys, type Params } from "./params";
import { addVote, isElectionQuorum } from "./quorum";

export interface PreVoteResponse {
  readonly currentTerm: number;
  readonly lastAcceptedTerm: number;
  readonly lastAcceptedVersion: number;
}

export interface PreVote {
  readonly sender: NodeId;
  readonly response: PreVoteResponse;
}

export interface PreVotingRound {
  /** The requester's accepted state when the round began. */
  readonly clusterState: ClusterState;
  readonly localNode: NodeId;
  readonly preVotesReceived: readonly PreVote[];
  readonly electionStarted: boolean;
  readonly isClosed: boolean;
}

export type PreVoteRefusal = "preVote.healthy" | "preVote.noOtherLeader";

export interface HandledResponse {
  readonly round: PreVotingRound;
  readonly result: "closed" | "fresher" | "recorded" | "startsElection";
  /** The term passed to `updateMaxTermSeen`. */
  readonly termSeen: number | null;
}

export function preVoteResponseOf({ currentTerm, lastAcceptedState }: CoordinationState): PreVoteResponse {
  return {
    currentTerm,
    lastAcceptedTerm: lastAcceptedState.term,
    lastAcceptedVersion: versionOrMetadataVersion(lastAcceptedState),
  };
}

export const sameResponse = (a: PreVoteResponse, b: PreVoteResponse): boolean =>
  a.currentTerm === b.currentTerm && sameKey(reportedKey(a), reportedKey(b));

/** Null when the node answers. Either way, it first raises its `maxTermSeen` to the request's term. */
export function handlePreVoteRequest(
  params: Params,
  healthy: boolean,
  leader: NodeId | null,
  requester: NodeId,
): PreVoteRefusal | null {
  if (!obeys(params, "preVote.healthy", healthy)) return "preVote.healthy";
  return obeys(params, "preVote.noOtherLeader", leader === null || leader === requester)
    ? null
    : "preVote.noOtherLeader";
}

export function startRound(clusterState: ClusterState, localNode: NodeId): PreVotingRound {
  return { clusterState, localNode, preVotesReceived: [], electionStarted: false, isClosed: false };
}

export const closeRound = (round: PreVotingRound): PreVotingRound => ({ ...round, isClosed: true });

export const noFresher = (response: PreVoteResponse, state: ClusterState): boolean =>
  keyLE(reportedKey(response), freshness(state));

export const sendersOf = (round: PreVotingRound): NodeSet => setOf(round.preVotesReceived.map(({ sender }) => sender));

export const roundVotes = (params: Params, round: PreVotingRound): NodeSet =>
  round.preVotesReceived.reduce((votes, { sender }) => addVote(params, votes, sender), NO_NODES);

export function handlePreVoteResponse(params: Params, round: PreVotingRound, vote: PreVote): HandledResponse {
  if (!obeys(params, "round.open", !round.isClosed)) return { round, result: "closed", termSeen: null };
  const termSeen = vote.response.currentTerm;
  if (!obeys(params, "round.notFresher", noFresher(vote.response, round.clusterState))) {
    return { round, result: "fresher", termSeen };
  }
  const others = round.preVotesReceived.filter(({ sender }) => sender !== vote.sender);
  const recorded = { ...round, preVotesReceived: [vote, ...others] };
  const starts =
    obeys(params, "round.quorum", isElectionQuorum(params, round.clusterState, roundVotes(params, recorded))) &&
    obeys(params, "round.startsOnce", !round.electionStarted);
  return starts
    ? { round: { ...recorded, electionStarted: true }, result: "startsElection", termSeen }
    : { round: recorded, result: "recorded", termSeen };
}

export const startElectionTerm = (currentTerm: number, maxTermSeen: number): number =>
  Math.max(currentTerm, maxTermSeen) + 1;
