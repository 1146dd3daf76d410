import { nodeOf } from "../model/cluster";
import { conditionsOf, type Goal } from "../scenario/goals";
import { advance } from "../scenario/run/advance";
import { findFlight } from "../scenario/run/flights";
import type { Frame } from "../scenario/run/frame";
import { isDelivery, type Step } from "../scenario/scenario";
import { listed } from "../scenario/text";
import { describeGoal } from "./goals";
import { deliveryName } from "./messages";
import { type Names, quotedValue } from "./names";
import { PROPERTY_TEXTS } from "./properties";
import { type Narrator, sentenceOf } from "./sentences";

/** A goal for a learner, who knows a theorem by its title and not by its Lean name. */
export function taskGoal(goal: Goal, names: Names): string {
  return listed(
    conditionsOf(goal).map((condition) => {
      if (condition.kind === "violated" && condition.property)
        return `the promise “${PROPERTY_TEXTS[condition.property].title}” is broken`;
      if (condition.kind !== "voters") return describeGoal(condition, names);
      const role = condition.voters.length === 1 ? "the only voter" : "the voters";
      return `a state with ${names.list(condition.voters)} as ${role} is committed`;
    }),
  );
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
    const where = findFlight(frame.flights, step)?.status === "flying" ? "" : " It is listed under “Deliver again”.";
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
