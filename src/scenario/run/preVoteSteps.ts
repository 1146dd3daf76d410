import { NEVER_SENT } from "../../model/attempt";
import { nodeOf } from "../../model/cluster";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, setOf, withId } from "../../model/nodeSet";
import { type Params, withRulesOff } from "../../model/params";
import {
  handlePreVoteRequest,
  handlePreVoteResponse,
  type PreVote,
  type PreVoteRefusal,
  preVoteResponseOf,
  sameResponse,
  startElectionTerm,
  startRound,
} from "../../model/preVote";
import type { Delivery, StepOf } from "../scenario";
import { type Flight, findFlight, newFlight } from "./flights";
import type { Change, Frame } from "./frame";
import { judgeCounting } from "./layerViolations";
import { knownLeader, modeOf } from "./modes";
import {
  type Collector,
  collectorOf,
  type RoundRecord,
  roundOf,
  updateMaxTermSeen,
  withRound,
  withRoundClosed,
} from "./preVoting";

/** A start-join request for `candidate`, from `sender` to every node. */
export function voteRequests(params: Params, frame: Frame, sender: NodeId, candidate: NodeId, term: number): Flight[] {
  return idsOf(params.nodes).map((node) =>
    newFlight({ kind: "startJoin", node, candidate, term }, frame.index + 1, sender),
  );
}

/** A pre-vote message without `round` belongs to its requester's latest. */
export function withRoundNamed({ collectors }: Frame, delivery: Delivery): Delivery {
  if ("term" in delivery) return delivery;
  return { ...delivery, round: delivery.round ?? collectorOf(collectors, requesterOf(delivery)).latestRound };
}

export const requesterOf = (step: StepOf<"preVoteRequest" | "preVoteResponse">): NodeId =>
  step.kind === "preVoteRequest" ? step.from : step.node;

export function collectorChange(frame: Frame, node: NodeId, change: (collector: Collector) => Collector): Change {
  return { collectors: { ...frame.collectors, [node]: change(collectorOf(frame.collectors, node)) } };
}

export function openRound(params: Params, frame: Frame, step: StepOf<"openRound">): Change {
  const from = step.node;
  const { lastAcceptedState, currentTerm } = nodeOf(frame.cluster, from);
  // Numbers only rise, so that no round takes over the messages of an earlier one.
  const number = Math.max(step.round ?? 0, collectorOf(frame.collectors, from).latestRound + 1);
  const round = startRound(lastAcceptedState, from);
  const record = { number, round, requestTerm: currentTerm, answers: [], willing: NO_NODES };
  return {
    ...collectorChange(frame, from, (collector) => ({
      ...withRound(withRoundClosed(collector), record),
      latestRound: number,
    })),
    launched: idsOf(params.nodes).map((node) =>
      newFlight({ kind: "preVoteRequest", node, from, round: number }, frame.index + 1),
    ),
  };
}

const answersFrom = (record: RoundRecord, sender: NodeId): PreVote[] =>
  record.answers.filter((vote) => vote.sender === sender);

/** Why a node would refuse the requester a pre-vote now. */
function preVoteRefusal(params: Params, frame: Frame, node: NodeId, requester: NodeId): PreVoteRefusal | null {
  const { healthy } = collectorOf(frame.collectors, node);
  return handlePreVoteRequest(params, healthy, knownLeader(modeOf(frame.modes, node)), requester);
}

/** The nodes that would refuse it with every check on. */
function objectorsTo(params: Params, frame: Frame, requester: NodeId): NodeSet {
  const strict = withRulesOff(params, []);
  return setOf(idsOf(params.nodes).filter((node) => preVoteRefusal(strict, frame, node, requester)));
}

export function askForPreVote(params: Params, frame: Frame, step: StepOf<"preVoteRequest">): Change {
  const { node, from } = step;
  const record = roundOf(collectorOf(frame.collectors, from), step.round);
  if (!record) return { outcome: NEVER_SENT };
  const asked = updateMaxTermSeen(collectorOf(frame.collectors, node), record.requestTerm);
  const collectors = { ...frame.collectors, [node]: asked };
  const refusal = preVoteRefusal(params, frame, node, from);
  const response = preVoteResponseOf(nodeOf(frame.cluster, node));
  const change: Change = {
    outcome: { type: "asked", refusal, response },
    flight: findFlight(frame.flights, { ...step, round: record.number }) ?? null,
    collectors,
  };
  if (refusal) return change;

  const earlier = answersFrom(record, node);
  const repeated = earlier.findIndex((vote) => sameResponse(vote.response, response));
  const nth = (repeated >= 0 ? repeated : earlier.length) + 1;
  const answers = repeated >= 0 ? record.answers : [...record.answers, { sender: node, response }];
  const isOverruled = params.rulesOff.size > 0 && has(objectorsTo(params, frame, from), node);
  const willing = isOverruled ? record.willing : withId(record.willing, node);
  const answer = {
    kind: "preVoteResponse",
    node: from,
    from: node,
    round: record.number,
    ...(nth > 1 ? { nth } : {}),
  } as const;
  return {
    ...change,
    collectors: { ...collectors, [from]: withRound(collectorOf(collectors, from), { ...record, answers, willing }) },
    launched: [newFlight(answer, frame.index + 1)],
  };
}

export function countPreVote(params: Params, frame: Frame, step: StepOf<"preVoteResponse">): Change {
  const { node, from, nth = 1 } = step;
  const before = collectorOf(frame.collectors, node);
  const record = roundOf(before, step.round);
  const vote = record && answersFrom(record, from)[nth - 1];
  if (!record || !vote) return { outcome: NEVER_SENT };
  const { round, result, termSeen } = handlePreVoteResponse(params, record.round, vote);
  const collector = updateMaxTermSeen(withRound(before, { ...record, round }), termSeen ?? 0);
  const electionTerm =
    result === "startsElection"
      ? startElectionTerm(nodeOf(frame.cluster, node).currentTerm, collector.maxTermSeen)
      : null;
  return {
    outcome: { type: "answered", round: record.number, response: vote.response, result, electionTerm },
    flight: findFlight(frame.flights, { ...step, round: record.number }) ?? null,
    collectors: { ...frame.collectors, [node]: collector },
    layerViolations: judgeCounting(frame, {
      params,
      nodes: frame.cluster.nodes,
      before: record.round,
      round,
      answers: record.answers,
      willing: record.willing,
      objectors: () => objectorsTo(params, frame, node),
      electionTerm,
    }),
    launched: electionTerm === null ? [] : voteRequests(params, frame, node, node, electionTerm),
  };
}
