import { type Accepted, NEVER_SENT } from "../../model/attempt";
import { type Cluster, nodeOf } from "../../model/cluster";
import { missingCheck } from "../../model/missingCheck";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, setOf, withId } from "../../model/nodeSet";
import { type Params, withAllRealRules } from "../../model/params";
import {
  handlePreVoteRequest,
  handlePreVoteResponse,
  type PreVote,
  type PreVoteRefusal,
  type PreVoteRuleId,
  preVoteResponseOf,
  sameResponse,
  startElectionTerm,
  startRound,
} from "../../model/preVote";
import { REAL_RULES } from "../../model/rules";
import type { Counting } from "../../properties/preVoteTheorems";
import type { StepOf } from "../../scenario/scenario";
import type { StepFor } from "../dispatch";
import { knownLeader, type Modes, modeOf } from "../modes";
import { NOTED, type Outcome } from "../outcome";
import { type Envelope, NO_ENVELOPES, newEnvelope, voteRequests } from "../traffic";
import {
  type Collector,
  type Collectors,
  collectorOf,
  type RoundRecord,
  roundOf,
  updateMaxTermSeen,
  withRound,
  withRoundClosed,
} from "./collector";

/** What pre-voting reads of the frame before its step. It changes only the collectors. */
interface Before {
  readonly index: number;
  readonly cluster: Cluster;
  readonly modes: Modes;
  readonly collectors: Collectors;
}

export interface PreVoteResult {
  readonly collectors: Collectors;
  readonly outcome: Outcome;
  readonly outgoing: readonly Envelope[];
  /** What the pre-vote theorems speak of, where a round handled an answer. */
  readonly counting?: Counting;
}

function changed(collectors: Collectors, node: NodeId, change: (collector: Collector) => Collector): Collectors {
  return { ...collectors, [node]: change(collectorOf(collectors, node)) };
}

const silent = (collectors: Collectors, outcome = NOTED): PreVoteResult => ({
  collectors,
  outcome,
  outgoing: NO_ENVELOPES,
});

function openRound(params: Params, { cluster, collectors, index }: Before, step: StepOf<"openRound">): PreVoteResult {
  const from = step.node;
  const { lastAcceptedState, currentTerm } = nodeOf(cluster, from);
  // Numbers only rise, so that no round takes over the messages of an earlier one.
  const number = Math.max(step.round ?? 0, collectorOf(collectors, from).latestRound + 1);
  const round = startRound(lastAcceptedState, from);
  const record = { number, round, requestTerm: currentTerm, answers: [], willing: NO_NODES };
  return {
    collectors: changed(collectors, from, (own) => ({
      ...withRound(withRoundClosed(own), record),
      latestRound: number,
    })),
    outcome: NOTED,
    outgoing: idsOf(params.nodes).map((node) =>
      newEnvelope({ kind: "preVoteRequest", node, from, round: number }, index + 1),
    ),
  };
}

const answersFrom = (record: RoundRecord, sender: NodeId): PreVote[] =>
  record.answers.filter((vote) => vote.sender === sender);

/** Why a node would refuse the requester a pre-vote now. */
function preVoteRefusal(params: Params, before: Before, node: NodeId, requester: NodeId): PreVoteRefusal | null {
  const { healthy } = collectorOf(before.collectors, node);
  return handlePreVoteRequest(params, healthy, knownLeader(modeOf(before.modes, node)), requester);
}

/** The nodes that would refuse it by the real checks. */
function objectorsTo(params: Params, before: Before, requester: NodeId): NodeSet {
  const real = withAllRealRules(params);
  return setOf(idsOf(params.nodes).filter((node) => preVoteRefusal(real, before, node, requester)));
}

function askForPreVote(params: Params, before: Before, step: StepOf<"preVoteRequest">): PreVoteResult {
  const { node, from } = step;
  const record = roundOf(collectorOf(before.collectors, from), step.round);
  if (!record) return silent(before.collectors, NEVER_SENT);
  const collectors = changed(before.collectors, node, (asked) => updateMaxTermSeen(asked, record.requestTerm));
  const refusal = preVoteRefusal(params, before, node, from);
  const response = preVoteResponseOf(nodeOf(before.cluster, node));
  const outcome = { type: "asked", refusal, response } as const;
  if (refusal) return silent(collectors, outcome);

  const earlier = answersFrom(record, node);
  const repeated = earlier.findIndex((vote) => sameResponse(vote.response, response));
  const nth = (repeated >= 0 ? repeated : earlier.length) + 1;
  const answers = repeated >= 0 ? record.answers : [...record.answers, { sender: node, response }];
  const hasRealRules = params.rulesOff.size === 0 && params.rules === REAL_RULES;
  const isOverruled = !hasRealRules && has(objectorsTo(params, before, from), node);
  const willing = isOverruled ? record.willing : withId(record.willing, node);
  const answer = { kind: "preVoteResponse", node: from, from: node, round: record.number } as const;
  return {
    collectors: changed(collectors, from, (requester) => withRound(requester, { ...record, answers, willing })),
    outcome,
    outgoing: [newEnvelope(nth > 1 ? { ...answer, nth } : answer, before.index + 1)],
  };
}

/** What the pre-vote theorems see of a round while it handles no answer. */
export function countingAtRest(params: Params, before: Before, { round, answers, willing }: RoundRecord): Counting {
  const objectors = (): NodeSet => objectorsTo(params, before, round.localNode);
  return { params, nodes: before.cluster.nodes, before: round, round, answers, willing, objectors, electionTerm: null };
}

function countPreVote(params: Params, before: Before, step: StepOf<"preVoteResponse">): PreVoteResult {
  const { node, from, nth = 1 } = step;
  const { cluster, collectors, index } = before;
  const record = roundOf(collectorOf(collectors, node), step.round);
  const vote = record && answersFrom(record, from)[nth - 1];
  if (!record || !vote) return silent(collectors, NEVER_SENT);
  const { round, result, termSeen } = handlePreVoteResponse(params, record.round, vote);
  const collector = updateMaxTermSeen(withRound(collectorOf(collectors, node), { ...record, round }), termSeen ?? 0);
  const electionTerm =
    result === "startsElection" ? startElectionTerm(nodeOf(cluster, node).currentTerm, collector.maxTermSeen) : null;
  return {
    collectors: { ...collectors, [node]: collector },
    outcome: { type: "answered", round: record.number, response: vote.response, result, electionTerm },
    outgoing: electionTerm === null ? NO_ENVELOPES : voteRequests(params, node, node, electionTerm, index + 1),
    counting: { ...countingAtRest(params, before, record), round, electionTerm },
  };
}

export function preVotingAfter(params: Params, before: Before, step: StepFor<"preVoting">): PreVoteResult {
  const { collectors } = before;
  switch (step.kind) {
    case "openRound":
      return openRound(params, before, step);
    case "preVoteRequest":
      return askForPreVote(params, before, step);
    case "preVoteResponse":
      return countPreVote(params, before, step);
    case "closeRound":
      return silent(changed(collectors, step.node, withRoundClosed));
    case "setHealth":
      return silent(changed(collectors, step.node, (collector) => ({ ...collector, healthy: step.healthy })));
    case "seeTerm":
      return silent(changed(collectors, step.node, (collector) => updateMaxTermSeen(collector, step.term)));
  }
}

/** How far a message gets: not taken, taken, or starting an election. */
function progressOf(outcome: Outcome): number {
  if (outcome.type === "asked") return Number(outcome.refusal === null);
  return outcome.type === "answered" ? ["recorded", "startsElection"].indexOf(outcome.result) + 1 : 0;
}

/** The real check, now off or edited, with which a step would have fallen short of its `outcome`. */
export function checkSkippedBy(
  params: Params,
  before: Before,
  step: StepFor<"preVoting">,
  outcome: Outcome,
): PreVoteRuleId | null {
  return missingCheck(params, (real) => progressOf(preVotingAfter(real, before, step).outcome) < progressOf(outcome));
}

/** A node that comes to lead or follow has no more use for its round. */
export function collectorsAfterMode({ collectors, modes }: Before, node: NodeId, after: Modes): Collectors {
  const hasLeader = after !== modes && modeOf(after, node).name !== "candidate";
  return hasLeader ? changed(collectors, node, withRoundClosed) : collectors;
}

/** A restart loses the round and the highest term seen. `modes` are those after the step. */
export function collectorsAfterModel(before: Before, { input, node }: Accepted, modes: Modes): Collectors {
  return input.kind === "restart" || input.kind === "restartAny"
    ? changed(before.collectors, node.localNode, (collector) => ({ ...withRoundClosed(collector), maxTermSeen: 0 }))
    : collectorsAfterMode(before, node.localNode, modes);
}
