import { nodeOf } from "../model/cluster";
import { type ClusterState, sameState } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { handle } from "../model/handle";
import { inputFor } from "../model/input";
import {
  difference,
  intersection,
  NO_NODES,
  type NodeId,
  type NodeSet,
  only,
  setOf,
  union,
  withId,
} from "../model/nodeSet";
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

/** Whether the round's eligible senders are an election quorum, by the true definition. */
export function holdsQuorum({ params, round }: Counting): boolean {
  const votes = intersection(sendersOf(round), params.eligible);
  return hasQuorumOfBoth(round.clusterState, votes) && satisfiesAdditionalQuorumConstraints(params.strategy, votes);
}

const round_start_quorum: RoundCheck = (counting) =>
  counting.electionTerm === null || holdsQuorum(counting)
    ? null
    : intersection(sendersOf(counting.round), counting.params.eligible);

const sendersWhere = ({ preVotesReceived }: PreVotingRound, test: (entry: PreVote, at: number) => boolean): NodeSet =>
  setOf(preVotesReceived.filter(test).map(({ sender }) => sender));

/** The senders of the entries that a round should not hold. */
export function wrongEntries({ round, answers }: Counting): Record<"fresher" | "unsent" | "repeated", NodeSet> {
  return {
    fresher: sendersWhere(round, ({ response }) => !noFresher(response, round.clusterState)),
    unsent: sendersWhere(
      round,
      ({ sender, response }) =>
        !answers.some((sent) => sent.sender === sender && sameResponse(sent.response, response)),
    ),
    repeated: sendersWhere(
      round,
      ({ sender }, at) => round.preVotesReceived.findIndex((other) => other.sender === sender) < at,
    ),
  };
}

const round_entries: RoundCheck = (counting) => {
  const wrong = Object.values(wrongEntries(counting)).reduce(union);
  return wrong === NO_NODES ? null : wrong;
};

/** The Lean fixes each node's health and leader. Here they change, so a sender counts as it was when it answered. */
export function opponentsOf({ round, willing, objectors }: Counting): NodeSet {
  const senders = sendersOf(round);
  return union(difference(senders, willing), difference(objectors(), senders));
}

export const hasQuorumOfEither = (state: ClusterState, nodes: NodeSet): boolean =>
  hasQuorum(state.lastCommittedConfiguration, nodes) || hasQuorum(state.lastAcceptedConfiguration, nodes);

const no_disruption: RoundCheck = (counting) => {
  if (counting.electionTerm === null) return null;
  const against = opponentsOf(counting);
  return hasQuorumOfEither(counting.round.clusterState, against) ? against : null;
};

/** The senders that would now answer otherwise than they did. */
export const changedSenders = ({ nodes, round }: Counting): NodeSet =>
  sendersWhere(round, ({ sender, response }) => !sameResponse(preVoteResponseOf(nodeOf({ nodes }, sender)), response));

/** What `preVote_then_election` assumes of an election for `term`, under the Lean's names. */
export function electionHypotheses(counting: Counting, term: number): Record<"hr" | "hstate" | "hseen", boolean> {
  const { params, nodes, round } = counting;
  return {
    hr: params.strategy === "default" && isEligible(params, round.localNode) && changedSenders(counting) === NO_NODES,
    hstate: sameState(nodeOf({ nodes }, round.localNode).lastAcceptedState, round.clusterState),
    hseen: round.preVotesReceived.every(({ response }) => response.currentTerm < term),
  };
}

/** The election for `term` among the round's senders: who refuses to vote, and the requester once it has every vote. */
export function trialElection(
  { params, nodes, round }: Counting,
  term: number,
): { readonly refusers: NodeSet; readonly candidate: CoordinationState | null } {
  const startJoin = (id: NodeId): ReturnType<typeof handle> =>
    handle(params, nodeOf({ nodes }, id), { kind: "startJoin", candidate: round.localNode, term });
  const standing = startJoin(round.localNode);
  let candidate = typeof standing === "string" ? null : standing.node;
  let refusers = candidate ? NO_NODES : only(round.localNode);
  for (const { sender } of round.preVotesReceived) {
    const voting = startJoin(sender);
    if (typeof voting === "string" || !voting.sent) refusers = withId(refusers, sender);
    else if (candidate) {
      const counted = handle(params, candidate, inputFor(voting.sent));
      if (typeof counted !== "string") candidate = counted.node;
    }
  }
  return { refusers, candidate };
}

const preVote_then_election: RoundCheck = (counting) => {
  const { round, electionTerm: term } = counting;
  if (term === null || Object.values(electionHypotheses(counting, term)).includes(false)) return null;
  const { refusers, candidate } = trialElection(counting, term);
  return refusers === NO_NODES && candidate?.electionWon ? null : sendersOf(round);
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

export const isPreVoteTheorem = (name: string): name is PreVoteTheoremId => Object.hasOwn(PRE_VOTE_THEOREMS, name);
