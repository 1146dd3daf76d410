import { nodeOf } from "../model/cluster";
import { isExclusion } from "../model/exclusions";
import { reportedKey } from "../model/messages";
import { has, idsOf, sizeOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import { roundVotes } from "../model/preVote";
import type { Frame, Outcome } from "../scenario/run/frame";
import { knownLeader, modeOf } from "../scenario/run/modes";
import { collectorOf, roundOf } from "../scenario/run/preVoting";
import { actorOf, isDelivery, isModelStep, type Step, type StepOf } from "../scenario/scenario";
import { counted } from "../scenario/text";
import { serverStepSentence } from "./autopilot";
import { deliveryName } from "./messages";
import { acceptedSentence } from "./modelSentences";
import type { Names } from "./names";
import { freshnessName, refusalReason } from "./refusals";
import { tallyOf, tallyText } from "./tally";

/** What is needed to tell any step of one run. */
export interface Narrator {
  readonly names: Names;
  readonly params: Params;
}

/** The reason alone; empty for a step that was not refused. */
export function whyRefused(names: Names, { outcome, step, cluster }: Frame): string {
  const actor = step && actorOf(step);
  return outcome.type === "refused" && actor ? refusalReason(names, nodeOf(cluster, actor), outcome) : "";
}

const ATTEMPTS = {
  bootstrap: "be bootstrapped",
  clientValue: "publish",
  restart: "restart like this",
  restartAny: "restart like this",
} as const;

function refusedSentence(names: Names, step: Step, frame: Frame, isExcluded: boolean): string {
  const who = names.node(actorOf(step) ?? 0);
  const reason = whyRefused(names, frame);
  if (step.kind === "drop") return `Nothing is dropped. ${reason}`;
  if (isDelivery(step)) {
    const canTake = frame.outcome.type === "refused" && frame.outcome.input !== null && !isExcluded;
    return `${who} ${canTake ? "refuses" : "cannot take"} ${deliveryName(names, step).replace(`${who}’s`, "its own")}. ${reason}`;
  }
  return `${who} cannot ${ATTEMPTS[step.kind as keyof typeof ATTEMPTS]}. ${reason}`;
}

function askedSentence(
  names: Names,
  step: StepOf<"preVoteRequest">,
  frame: Frame,
  outcome: Extract<Outcome, { type: "asked" }>,
): string {
  const who = names.node(step.node);
  const requester = step.from === step.node ? "itself" : names.node(step.from);
  if (!outcome.refusal) return `${who} gives ${requester} a pre-vote, which changes nothing on its disk.`;
  const leader = knownLeader(modeOf(frame.modes, step.node)) ?? step.node;
  const reason = leader === step.node ? "it is the leader itself" : `it follows ${names.node(leader)}`;
  return `${who} refuses ${requester} a pre-vote: ${outcome.refusal === "preVote.healthy" ? "it is unhealthy" : reason}.`;
}

function answeredSentence(
  { names, params }: Narrator,
  step: StepOf<"preVoteResponse">,
  frame: Frame,
  outcome: Extract<Outcome, { type: "answered" }>,
): string {
  const who = names.node(step.node);
  const vote = step.from === step.node ? "its own pre-vote" : `${names.node(step.from)}’s pre-vote`;
  const round = roundOf(collectorOf(frame.collectors, step.node), outcome.round)?.round;
  if (!round || outcome.result === "closed") return `${who} ignores ${vote}: that round is closed.`;
  if (outcome.result === "fresher") {
    return `${who} ignores ${vote}: ${names.node(step.from)} holds ${freshnessName(reportedKey(outcome.response))}, which is fresher.`;
  }
  const { lastCommittedConfiguration, lastAcceptedConfiguration } = round.clusterState;
  const tally = tallyText(
    tallyOf(roundVotes(params, round), lastCommittedConfiguration, lastAcceptedConfiguration),
    "pre-votes",
  );
  if (outcome.electionTerm !== null)
    return `${who} has ${tally}, and starts an election for term ${outcome.electionTerm}.`;
  return round.electionStarted
    ? `${who} notes ${vote}, but this round has started its election already.`
    : `${who} has ${tally}: not yet enough to start an election.`;
}

function cutSentence({ names, params }: Narrator, { senders, receivers, oneWay }: StepOf<"cut">): string {
  if (oneWay) return `Messages from ${names.list(senders)} no longer reach ${names.list(receivers)}.`;
  if (senders.length + receivers.length < sizeOf(params.nodes))
    return `The link between ${names.list(senders)} and ${names.list(receivers)} is cut.`;
  if (senders.length === 1 && receivers.length > 1) return `${names.list(senders)} is cut off from the other nodes.`;
  return `The network splits: ${names.list(senders)} on one side, ${names.list(receivers)} on the other.`;
}

function besideSentence(narrator: Narrator, step: Step, before: Frame, frame: Frame): string {
  const { names } = narrator;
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
      if (has(frame.network.stopped, step.delivery.node))
        return `${who} is down, so it misses ${deliveryName(names, step.delivery)}.`;
      return `${deliveryName(names, step.delivery)} is lost on its way to ${who}.`;
    case "stop":
      return step.frozen
        ? `${who} freezes: it keeps its memory, but answers nothing.`
        : `${who} stops: no message reaches it now.`;
    case "start":
      return has(before.network.frozen, step.node)
        ? `${who} wakes up, knowing nothing of what it missed.`
        : `${who} is running, and messages reach it.`;
    case "cut":
      return cutSentence(narrator, step);
    case "heal":
      return "The network heals: every link works again.";
    case "becomeCandidate":
      return modeOf(before.modes, step.node).name === "leader"
        ? `${who} steps down and becomes a candidate.`
        : `${who} has no leader now, and becomes a candidate.`;
    case "becomeFollower":
      return `${who} follows ${names.node(step.leader)}.`;
    case "openRound":
      return `${who} opens a pre-voting round: before raising any term, it asks whether it could win.`;
    case "closeRound":
      return `${who} closes its pre-voting round, and will ignore late answers.`;
    case "setHealth":
      return step.healthy ? `${who} is healthy again.` : `${who} becomes unhealthy, and will refuse pre-votes.`;
    case "seeTerm":
      return `${who} hears of term ${step.term}.`;
    case "preVoteRequest":
      return outcome.type === "asked" ? askedSentence(names, step, frame, outcome) : "";
    case "preVoteResponse":
      return outcome.type === "answered" ? answeredSentence(narrator, step, frame, outcome) : "";
    default:
      return serverStepSentence(step, names);
  }
}

/** The one plain sentence about the step that led from `before` to `frame`. The page and the CLI both use it. */
export function sentenceOf(narrator: Narrator, before: Frame, frame: Frame): string {
  const { step, outcome } = frame;
  if (!step) return `${counted(idsOf(narrator.params.nodes).length, "node")}, and nothing has happened yet.`;
  if (outcome.type === "refused") return refusedSentence(narrator.names, step, frame, isExclusion(outcome.rule));
  if (outcome.type === "accepted") return acceptedSentence(narrator.names, before, frame, outcome);
  return besideSentence(narrator, step, before, frame);
}
