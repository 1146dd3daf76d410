import { NEVER_SENT } from "../../model/attempt";
import { nodeOf } from "../../model/cluster";
import { sameKey } from "../../model/clusterState";
import { reportedKey } from "../../model/messages";
import { idsOf, type NodeId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import {
  handlePreVoteRequest,
  handlePreVoteResponse,
  type PreVote,
  preVoteResponseOf,
  startElectionTerm,
  startRound,
} from "../../model/preVote";
import type { StepOf } from "../scenario";
import { type Flight, findFlight, newFlight } from "./flights";
import type { Change, Frame } from "./frame";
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

export function collectorChange(frame: Frame, node: NodeId, change: (collector: Collector) => Collector): Change {
  return { collectors: { ...frame.collectors, [node]: change(collectorOf(frame.collectors, node)) } };
}

export function openRound(params: Params, frame: Frame, step: StepOf<"openRound">): Change {
  const from = step.node;
  const { lastAcceptedState, currentTerm } = nodeOf(frame.cluster, from);
  // Numbers only rise, so that no round takes over the messages of an earlier one.
  const number = Math.max(step.round ?? 0, collectorOf(frame.collectors, from).latestRound + 1);
  const record = { number, round: startRound(lastAcceptedState, from), requestTerm: currentTerm, answers: [] };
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

export function askForPreVote(params: Params, frame: Frame, step: StepOf<"preVoteRequest">): Change {
  const { node, from } = step;
  const record = roundOf(collectorOf(frame.collectors, from), step.round);
  if (!record) return { outcome: NEVER_SENT };
  const asked = updateMaxTermSeen(collectorOf(frame.collectors, node), record.requestTerm);
  const collectors = { ...frame.collectors, [node]: asked };
  const refusal = handlePreVoteRequest(params, asked.healthy, knownLeader(modeOf(frame.modes, node)), from);
  const response = preVoteResponseOf(nodeOf(frame.cluster, node));
  const change: Change = {
    outcome: { type: "asked", refusal, response },
    flight: findFlight(frame.flights, { ...step, round: record.number }) ?? null,
    collectors,
  };
  if (refusal) return change;

  const earlier = answersFrom(record, node);
  const repeated = earlier.findIndex(
    (vote) =>
      vote.response.currentTerm === response.currentTerm && sameKey(reportedKey(vote.response), reportedKey(response)),
  );
  const nth = (repeated >= 0 ? repeated : earlier.length) + 1;
  const answers = repeated >= 0 ? record.answers : [...record.answers, { sender: node, response }];
  const answer = {
    kind: "preVoteResponse",
    node: from,
    from: node,
    round: record.number,
    ...(nth > 1 ? { nth } : {}),
  } as const;
  return {
    ...change,
    collectors: { ...collectors, [from]: withRound(collectorOf(collectors, from), { ...record, answers }) },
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
    launched: electionTerm === null ? [] : voteRequests(params, frame, node, node, electionTerm),
  };
}
