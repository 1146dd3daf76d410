import { type Breach, forbiddenBy, type Limits, type Move, type RuledOut, type StoredTask } from "../analysis/limits";
import type { ExecutionGoal } from "../analysis/periods/executionGoal";
import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { findEnvelope } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import type { NodeId } from "../model/nodeSet";
import { isDelivery, type Step } from "../scenario/scenario";
import { counted } from "../scenario/text";
import { type ConditionWording, describeCondition, describeGoal } from "./goals";
import { deliveryName } from "./messages";
import { type Names, quotedValue } from "./names";
import type { Narrator } from "./narrator";
import { propertyTitle } from "./properties";
import { sentenceOf } from "./sentences";

const forLearners: ConditionWording = (condition, isMet, names) => {
  if (condition.kind === "violated" && condition.property)
    return `the promise “${propertyTitle(condition.property)}” is ${isMet ? "broken" : "kept"}`;
  if (condition.kind !== "voters" || !isMet) return describeCondition(condition, isMet, names);
  return `a state with ${asVoters(condition.voters, names)} is committed`;
};

const asVoters = (voters: readonly NodeId[], names: Names): string =>
  `${names.list(voters)} as ${voters.length === 1 ? "the only voter" : "the voters"}`;

function describeExecution({ period, node, without }: ExecutionGoal, names: Names): string {
  const exec = `${period === "election" ? "an ElectionExec" : "a PublicationExec"}${node ? ` of ${names.node(node)}` : ""}`;
  if (without)
    return `in ${exec}, a theorem’s conclusion fails, and ${without} is the only hypothesis of it that was not met`;
  return `${exec}, begun with its hypotheses met, ends in ${period === "election" ? "a won election" : "a commit"}`;
}

/** A goal for a learner, who knows a theorem by its title and not by its Lean name. */
export const taskGoal = (goal: StoredTask["goal"], names: Names): string =>
  goal.kind === "execution" ? describeExecution(goal, names) : describeGoal(goal, names, forLearners);

const MOVE_WORDS: Readonly<Record<Move, (who: string) => string>> = {
  election: (who) => `an election for ${who} is started by hand`,
  publication: (who) => `${who} publishes a new state`,
  bootstrap: (who) => `${who} is bootstrapped`,
  restart: (who) => `${who} restarts`,
  stop: (who) => `${who} is stopped`,
  start: (who) => `${who} is started again`,
  cut: () => "a link is cut",
  heal: () => "the network is healed",
  preVoting: (who) => `the role or the pre-voting of ${who} is changed by hand`,
};

/** What a task rules out, as a clause such as “N1 publishes a new state”. */
export function describeRuledOut(entry: RuledOut, names: Names): string {
  if (entry.kind === "meeting") return taskGoal(entry.goal, names);
  const move = MOVE_WORDS[entry.kind](entry.node ? names.node(entry.node) : "a node");
  return entry.voters ? `${move} with ${asVoters(entry.voters, names)}` : move;
}

/** What a step did to break a limit, as a clause. */
export function describeBreach(breach: Breach, names: Names): string {
  switch (breach.by) {
    case "forbidden":
      return describeRuledOut(breach.entry, names);
    case "maxSteps":
      return `the run takes more than ${counted(breach.maxSteps, "step")}`;
    case "disk":
      return `the disk of ${names.node(breach.node)} is rewritten or replaced`;
    case "stopped":
      return `${names.node(breach.node)} acts while it is stopped`;
    case "cut":
      return `a message crosses the cut from ${names.node(breach.from)} to ${names.node(breach.node)}`;
  }
}

/** Each thing that a task's limits rule out, as a clause. */
export function describeLimits(limits: Limits | undefined, names: Names): string[] {
  const { keepFaults, maxSteps } = limits ?? {};
  return [
    ...(keepFaults ? ["the network is healed, a stopped node is started, or a step gets past a fault"] : []),
    ...forbiddenBy(limits).map((entry) => describeRuledOut(entry, names)),
    ...(maxSteps ? [describeBreach({ by: "maxSteps", maxSteps }, names)] : []),
  ];
}

function diskChoice(before: Frame, after: Frame, node: number): string {
  const [was, now] = [nodeOf(before.cluster, node), nodeOf(after.cluster, node)];
  if (now.currentTerm < was.currentTerm) return " with a disk that loses the state and the term";
  return now.lastAcceptedState.term < was.lastAcceptedState.term ? " with a disk that loses the accepted state" : "";
}

/** A step as something to do next, with the control that does it. */
export function adviceFor(narrator: Narrator, frame: Frame, step: Step): string {
  const { names, params } = narrator;
  const after = advance(params, frame, step);
  if (isDelivery(step)) {
    const where =
      findEnvelope(frame.traffic, step)?.status === "inFlight" ? "" : " It is listed under “Deliver again”.";
    return `Deliver ${deliveryName(names, step)} to ${names.node(step.node)}.${where}`;
  }
  switch (step.kind) {
    case "requestVotes":
      return `Press “Election…”, and have ${names.node(step.node)} ask for votes in term ${step.term}.`;
    case "clientValue": {
      const { value, lastAcceptedConfiguration: voters } = step.state ?? {};
      const what = `${value ? quotedValue(value) : "a state"}${voters ? ` with ${names.list(voters)} as voters` : ""}`;
      return `Press “Value…”, and have ${names.node(step.node)} publish ${what}.`;
    }
    case "restart":
    case "restartAny":
      return `Press “Restart…”, and restart ${names.node(step.node)}${diskChoice(frame, after, step.node)}.`;
    case "bootstrap":
      return `Select ${names.node(step.node)} in the picture, press “Bootstrap…”, and give it ${names.list(step.configuration)} as voters.`;
    case "start":
      return `Press “Fault…”, and start ${names.node(step.node)} again.`;
    case "heal":
      return "Press “Fault…”, and heal every link.";
    default:
      return `Make this happen: ${sentenceOf(narrator, frame, after)}`;
  }
}
