import type { Frame } from "../engine/frame";
import { knownLeader, modeOf } from "../engine/modes";
import type { Outcome } from "../engine/outcome";
import { collectorOf, roundOf } from "../engine/preVoting/collector";
import { isRestriction } from "../model/attempt";
import { nodeOf } from "../model/cluster";
import { reportedKey } from "../model/messages";
import { has, idsOf } from "../model/nodeSet";
import { isChanged, isOff, type Params } from "../model/params";
import { type HandledResponse, type PreVoteArrival, type RoundRuleId, roundVotes } from "../model/preVote";
import { actorOf, isDelivery, isModelStep, type Step, type StepOf } from "../scenario/scenario";
import { counted } from "../scenario/text";
import { operatorSentence } from "./autopilot/operatorSteps";
import { serverStepSentence } from "./autopilot/serverSteps";
import { downName, faultSentence } from "./faultSentences";
import { sentenceOpening } from "./logSteps";
import { deliveryName } from "./messages";
import { acceptedSentence } from "./modelSentences";
import type { Names } from "./names";
import type { Narrator } from "./narrator";
import { freshnessName, refusalReason, whyUncounted } from "./refusals";
import { editedFailure, editedShortfall } from "./rules/edited";
import { tallyOf, tallyText } from "./tally";

/** The reason alone; empty for a step that was not refused. */
export function whyRefused({ names, params }: Narrator, { outcome, step, cluster }: Frame): string {
  const actor = step && actorOf(step);
  return outcome.type === "refused" && actor ? refusalReason(names, params, nodeOf(cluster, actor), outcome) : "";
}

const ATTEMPTS = {
  bootstrap: "be bootstrapped",
  clientValue: "publish",
  restart: "restart like this",
  restartAny: "restart like this",
} as const;

function refusedSentence(narrator: Narrator, step: Step, frame: Frame, isRestricted: boolean): string {
  const { names } = narrator;
  const who = names.node(actorOf(step) ?? 0);
  const reason = whyRefused(narrator, frame);
  if (step.kind === "drop") return `Nothing is dropped. ${reason}`;
  if (isDelivery(step)) {
    const canTake = frame.outcome.type === "refused" && frame.outcome.input !== null && !isRestricted;
    return `${who} ${canTake ? "refuses" : "cannot take"} ${deliveryName(names, step, step.node)}. ${reason}`;
  }
  return `${who} cannot ${ATTEMPTS[step.kind as keyof typeof ATTEMPTS]}. ${reason}`;
}

function askedSentence(
  { names, params }: Narrator,
  step: StepOf<"preVoteRequest">,
  frame: Frame,
  outcome: Extract<Outcome, { type: "asked" }>,
): string {
  const who = names.node(step.node);
  const requester = step.from === step.node ? "itself" : names.node(step.from);
  if (!outcome.refusal) return `${who} gives ${requester} a pre-vote, which changes nothing on its disk.`;
  const { healthy } = collectorOf(frame.collectors, step.node);
  const request = { healthy, leader: knownLeader(modeOf(frame.modes, step.node)), requester: step.from };
  const failure = editedFailure(names, params, outcome.refusal, request, params);
  if (failure) return `${who} refuses ${requester} a pre-vote: the edited check ${failure}.`;
  const leader = request.leader ?? step.node;
  const reason = leader === step.node ? "it is the leader itself" : `it follows ${names.node(leader)}`;
  return `${who} refuses ${requester} a pre-vote: ${outcome.refusal === "preVote.healthy" ? "it is unhealthy" : reason}.`;
}

/** The check that kept an answer from starting an election. `arrival` has the round as the answer left it. */
function failedCheck(params: Params, arrival: PreVoteArrival, result: HandledResponse["result"]): RoundRuleId | null {
  if (result === "startsElection") return null;
  if (result !== "recorded") return result === "closed" ? "round.open" : "round.notFresher";
  return isOff(params, "round.quorum") || params.rules["round.quorum"](arrival, params)
    ? "round.startsOnce"
    : "round.quorum";
}

function answeredSentence(
  { names, params }: Narrator,
  step: StepOf<"preVoteResponse">,
  before: Frame,
  frame: Frame,
  outcome: Extract<Outcome, { type: "answered" }>,
): string {
  const who = names.node(step.node);
  const vote = deliveryName(names, step, step.node);
  const [earlier, round] = [before, frame].map(
    ({ collectors }) => roundOf(collectorOf(collectors, step.node), outcome.round)?.round,
  );
  if (!earlier || !round) return `${who} ignores ${vote}: that round is closed.`;
  const arrival = { round, sender: step.from, response: outcome.response };
  const check = failedCheck(params, arrival, outcome.result);
  const failure = check && editedFailure(names, params, check, arrival, params);
  if (failure) {
    const deed = outcome.result === "recorded" ? `notes ${vote}, but starts no election` : `ignores ${vote}`;
    return `${who} ${deed}: the edited check ${failure}.`;
  }
  if (outcome.result === "closed") return `${who} ignores ${vote}: that round is closed.`;
  if (outcome.result === "fresher") {
    return `${who} ignores ${vote}: ${names.node(step.from)} held ${freshnessName(reportedKey(outcome.response))}, which is fresher.`;
  }
  const { lastCommittedConfiguration, lastAcceptedConfiguration } = round.clusterState;
  const votes = tallyOf(roundVotes(params, round), lastCommittedConfiguration, lastAcceptedConfiguration);
  const tally = tallyText(votes, "pre-votes");
  if (outcome.electionTerm !== null)
    return `${who} has ${tally}, and starts an election for term ${outcome.electionTerm}.`;
  const shortfall = check === "round.quorum" && editedShortfall(names, params, "electionQuorum", votes);
  if (shortfall) return `${who} notes ${vote}, but starts no election: ${shortfall}.`;
  const reason = whyUncounted(params, earlier, step.from);
  if (reason) return `${who} gets ${vote}, but ${reason}: it still has ${tally}.`;
  return round.electionStarted
    ? `${who} notes ${vote}, but this round has started its election already.`
    : `${who} has ${tally}: not yet enough to start an election.`;
}

function nonModelSentence(narrator: Narrator, step: Step, before: Frame, frame: Frame): string {
  const { names, params } = narrator;
  const { outcome, period } = frame;
  const who = names.node(actorOf(step) ?? 0);
  if (isModelStep(step)) return "";
  switch (step.kind) {
    case "beginElection":
      return `A stable election begins: ${who} for term ${step.term}, with ${names.list(period?.Q ?? [])} to vote.`;
    case "beginPublication":
      return `A stable publication begins: ${who} in term ${period?.t}, with ${names.list(period?.Q ?? [])} to acknowledge.`;
    case "endPeriod":
      return before.period
        ? `The stable ${before.period.kind} ends: any step may happen again.`
        : "No stable period is open, so none ends.";
    case "requestVotes":
      return (step.candidate ?? step.node) === step.node
        ? `${who} stands for election, and asks every node for its vote in term ${step.term}.`
        : `${who} asks every node to vote for ${names.node(step.candidate ?? step.node)} in term ${step.term}.`;
    case "drop":
    case "stop":
    case "start":
    case "cut":
    case "heal":
      return faultSentence(names, params, step, before, frame);
    case "replaceDisk":
    case "setDelays":
    case "setLoss":
    case "setSeedHosts":
    case "unsafeBootstrap":
    case "detachCluster":
      return operatorSentence(names, params, step, before);
    case "becomeCandidate":
      return modeOf(before.modes, step.node).name === "leader"
        ? `${who} steps down and becomes a candidate.`
        : `${who} has no leader now, and becomes a candidate.`;
    case "becomeFollower":
      return `${who} follows ${names.node(step.leader)}.`;
    case "openRound":
      return `${who} opens a pre-voting round: before raising any term, it asks whether it could win.`;
    case "closeRound":
      if (roundOf(collectorOf(before.collectors, step.node))?.round.isClosed ?? true) {
        return `${who} has no open pre-voting round to close.`;
      }
      return `${who} closes its pre-voting round${isChanged(params, "round.open") ? "" : ", and will ignore late answers"}.`;
    case "setHealth":
      if (collectorOf(before.collectors, step.node).healthy === step.healthy) {
        return `${who} is already ${step.healthy ? "healthy" : "unhealthy"}.`;
      }
      if (step.healthy) return `${who} is healthy again.`;
      return `${who} becomes unhealthy${isChanged(params, "preVote.healthy") ? "" : ", and will refuse pre-votes"}.`;
    case "seeTerm":
      return `${who} hears of term ${step.term}.`;
    case "preVoteRequest":
      return outcome.type === "asked" ? askedSentence(narrator, step, frame, outcome) : "";
    case "preVoteResponse":
      return outcome.type === "answered" ? answeredSentence(narrator, step, before, frame, outcome) : "";
    default:
      return serverStepSentence(step, names, params, frame);
  }
}

const OWN_MOVES: ReadonlySet<Step["kind"]> = new Set(["bootstrap", "requestVotes", "clientValue", "openRound"]);

/** The page offers a stopped node no step, but a file or a rearranged run can give it one, and a replay takes it. */
function whileDown(names: Names, step: Step, before: Frame): string {
  const actor = (isDelivery(step) || OWN_MOVES.has(step.kind)) && actorOf(step);
  if (!actor || !has(before.network.stopped, actor)) return "";
  return ` ${names.node(actor)} is ${downName(before, actor)}, so a real node could not do this.`;
}

/** The one plain sentence about the step that led from `before` to `frame`. The page and the CLI both use it. */
export function sentenceOf(narrator: Narrator, before: Frame, frame: Frame): string {
  const { step, outcome } = frame;
  if (!step)
    return `The cluster has ${counted(idsOf(narrator.params.nodes).length, "node")}, and nothing has happened yet.`;
  const opening = sentenceOpening(frame);
  if (outcome.type === "refused") return opening + refusedSentence(narrator, step, frame, isRestriction(outcome.rule));
  const sentence =
    outcome.type === "accepted"
      ? acceptedSentence(narrator.names, narrator.params, before, frame, outcome)
      : nonModelSentence(narrator, step, before, frame);
  return opening + sentence + whileDown(narrator.names, step, before);
}
