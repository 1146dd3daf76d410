import { type ClusterState, freshness, keyLE, sameKey, versionOrMetadataVersion } from "./clusterState";
import type { CoordinationState } from "./coordinationState";
import { reportedKey } from "./messages";
import { NO_NODES, type NodeId, type NodeSet, setOf } from "./nodeSet";
import { addVote, isElectionQuorum, type QuorumParams } from "./quorum";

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

/** What a node knows when it is asked for a pre-vote. */
export interface PreVoteRequest {
  readonly healthy: boolean;
  readonly leader: NodeId | null;
  readonly requester: NodeId;
}

/** An answer at its round. */
export interface PreVoteArrival extends PreVote {
  readonly round: PreVotingRound;
}

type Checks<Arguments> = Record<string, (input: Arguments, params: QuorumParams) => boolean>;

const REQUEST_CHECKS = {
  "preVote.healthy": ({ healthy }) => healthy,
  "preVote.noOtherLeader": ({ leader, requester }) => leader === null || leader === requester,
} satisfies Checks<PreVoteRequest>;

/** The last two see the round with the answer recorded. */
const RESPONSE_CHECKS = {
  "round.open": ({ round }) => !round.isClosed,
  "round.notFresher": ({ round, response }) => noFresher(response, round.clusterState),
  "round.quorum": ({ round }, params) => isElectionQuorum(params, round.clusterState, roundVotes(params, round)),
  "round.startsOnce": ({ round }) => !round.electionStarted,
} satisfies Checks<PreVoteArrival>;

export type PreVoteRefusal = keyof typeof REQUEST_CHECKS;
export type RoundRuleId = keyof typeof RESPONSE_CHECKS;
export type PreVoteRuleId = PreVoteRefusal | RoundRuleId;
export type PreVoteChecks = Readonly<
  Record<PreVoteRefusal, Checks<PreVoteRequest>[string]> & Record<RoundRuleId, Checks<PreVoteArrival>[string]>
>;

/** The checks of the pre-vote collector. They never touch a node's coordination state. */
export const PRE_VOTE_CHECKS: PreVoteChecks = { ...REQUEST_CHECKS, ...RESPONSE_CHECKS };

/** The part of `Params` that pre-voting reads. */
type PreVoteParams = QuorumParams & { readonly rules: PreVoteChecks };

const REFUSALS = Object.keys(REQUEST_CHECKS) as PreVoteRefusal[];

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
  params: PreVoteParams,
  healthy: boolean,
  leader: NodeId | null,
  requester: NodeId,
): PreVoteRefusal | null {
  const request = { healthy, leader, requester };
  return REFUSALS.find((rule) => !params.rules[rule](request, params) && !params.rulesOff.has(rule)) ?? null;
}

export function startRound(clusterState: ClusterState, localNode: NodeId): PreVotingRound {
  return { clusterState, localNode, preVotesReceived: [], electionStarted: false, isClosed: false };
}

export const closeRound = (round: PreVotingRound): PreVotingRound => ({ ...round, isClosed: true });

export const noFresher = (response: PreVoteResponse, state: ClusterState): boolean =>
  keyLE(reportedKey(response), freshness(state));

export const sendersOf = (round: PreVotingRound): NodeSet => setOf(round.preVotesReceived.map(({ sender }) => sender));

export const roundVotes = (params: QuorumParams, round: PreVotingRound): NodeSet =>
  round.preVotesReceived.reduce((votes, { sender }) => addVote(params, votes, sender), NO_NODES);

export function handlePreVoteResponse(params: PreVoteParams, round: PreVotingRound, vote: PreVote): HandledResponse {
  const passes = (rule: RoundRuleId, at: PreVotingRound): boolean =>
    params.rules[rule]({ ...vote, round: at }, params) || params.rulesOff.has(rule);
  if (!passes("round.open", round)) return { round, result: "closed", termSeen: null };
  const termSeen = vote.response.currentTerm;
  if (!passes("round.notFresher", round)) return { round, result: "fresher", termSeen };
  const others = round.preVotesReceived.filter(({ sender }) => sender !== vote.sender);
  const recorded = { ...round, preVotesReceived: [vote, ...others] };
  return passes("round.quorum", recorded) && passes("round.startsOnce", recorded)
    ? { round: { ...recorded, electionStarted: true }, result: "startsElection", termSeen }
    : { round: recorded, result: "recorded", termSeen };
}

export const startElectionTerm = (currentTerm: number, maxTermSeen: number): number =>
  Math.max(currentTerm, maxTermSeen) + 1;
