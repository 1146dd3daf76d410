import { nodeOf } from "../model/cluster";
import { sameState } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { handle } from "../model/handle";
import { inputFor } from "../model/input";
import { difference, intersection, type NodeId, type NodeSet, setOf, union } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import {
  noFresher,
  type PreVote,
  type PreVotingRound,
  preVoteResponseOf,
  sameResponse,
  sendersOf,
} from "../model/preVote";
import { hasQuorum, hasQuorumOfBoth, satisfiesAdditionalQuorumConstraints } from "../model/quorum";

/** A round's handling of one answer. */
export interface Counting {
  readonly params: Params;
  readonly nodes: readonly CoordinationState[];
  readonly before: PreVotingRound;
  readonly round: PreVotingRound;
  /** Every answer that was sent to the round. */
  readonly answers: readonly PreVote[];
  /** The senders that, at some answer, were healthy and knew no other leader. */
  readonly willing: NodeSet;
  /** The nodes that are now unhealthy, or know a leader other than the requester. */
  objectors(): NodeSet;
  /** The term of the election that the answer starts. */
  readonly electionTerm: number | null;
}

/** Gives the nodes that a failure is about, or null when the theorem holds. */
type RoundCheck = (counting: Counting) => NodeSet | null;

const round_starts_once: RoundCheck = ({ before, round, electionTerm }) =>
  electionTerm !== null && (before.electionStarted || before.isClosed) ? sendersOf(round) : null;

const round_start_quorum: RoundCheck = ({ params, round, electionTerm }) => {
  if (electionTerm === null) return null;
  const votes = intersection(sendersOf(round), params.eligible);
  const isQuorum =
    hasQuorumOfBoth(round.clusterState, votes) && satisfiesAdditionalQuorumConstraints(params.strategy, votes);
  return isQuorum ? null : votes;
};

const round_entries: RoundCheck = ({ round: { preVotesReceived: entries, clusterState }, answers }) => {
  const wrong = entries.filter(
    ({ sender, response }, at) =>
      !noFresher(response, clusterState) ||
      entries.findIndex((other) => other.sender === sender) < at ||
      !answers.some((sent) => sent.sender === sender && sameResponse(sent.response, response)),
  );
  return wrong.length > 0 ? setOf(wrong.map(({ sender }) => sender)) : null;
};

/** The Lean fixes each node's health and leader. Here they change, so a sender counts as it was when it answered. */
const no_disruption: RoundCheck = ({ round, willing, objectors, electionTerm }) => {
  if (electionTerm === null) return null;
  const senders = sendersOf(round);
  const against = union(difference(senders, willing), difference(objectors(), senders));
  const { lastCommittedConfiguration, lastAcceptedConfiguration } = round.clusterState;
  return hasQuorum(lastCommittedConfiguration, against) || hasQuorum(lastAcceptedConfiguration, against)
    ? against
    : null;
};

function isUnchangedSinceAnswering({ nodes, round }: Counting, term: number): boolean {
  return (
    sameState(nodeOf({ nodes }, round.localNode).lastAcceptedState, round.clusterState) &&
    round.preVotesReceived.every(
      ({ sender, response }) =>
        response.currentTerm < term && sameResponse(preVoteResponseOf(nodeOf({ nodes }, sender)), response),
    )
  );
}

function wouldElect({ params, nodes, round }: Counting, term: number): boolean {
  const startJoin = (id: NodeId): ReturnType<typeof handle> =>
    handle(params, nodeOf({ nodes }, id), { kind: "startJoin", candidate: round.localNode, term });
  const standing = startJoin(round.localNode);
  if (typeof standing === "string") return false;
  let candidate = standing.node;
  for (const { sender } of round.preVotesReceived) {
    const voting = startJoin(sender);
    if (typeof voting === "string" || !voting.sent) return false;
    const counted = handle(params, candidate, inputFor(voting.sent));
    if (typeof counted !== "string") candidate = counted.node;
  }
  return candidate.electionWon;
}

const preVote_then_election: RoundCheck = (counting) => {
  const { params, round, electionTerm: term } = counting;
  if (term === null || params.strategy !== "default" || !isEligible(params, round.localNode)) return null;
  return isUnchangedSinceAnswering(counting, term) && !wouldElect(counting, term) ? sendersOf(round) : null;
};

export const PRE_VOTE_THEOREMS = {
  round_starts_once,
  round_start_quorum,
  round_entries,
  no_disruption,
  preVote_then_election,
};

export type PreVoteTheoremId = keyof typeof PRE_VOTE_THEOREMS;

export const PRE_VOTE_THEOREM_IDS = Object.keys(PRE_VOTE_THEOREMS) as PreVoteTheoremId[];
