import { type Condition, conditionsOf, type Goal } from "../scenario/goals";
import { listed } from "../scenario/text";
import { type Names, quotedValue } from "./names";

function describeCondition(goal: Condition, names: Names): string {
  const who = "node" in goal && goal.node !== undefined ? names.node(goal.node) : "some node";
  const value = "value" in goal && goal.value !== undefined ? quotedValue(goal.value) : null;
  switch (goal.kind) {
    case "leads":
      return goal.term === undefined ? `${who} leads` : `${who} leads term ${goal.term}`;
    case "leaders":
      return goal.count === 1 ? "some node leads" : `${goal.count} nodes lead at once, in different terms`;
    case "inTerm":
      return `${who} is in term ${goal.term} or later`;
    case "accepted":
      return `${who} has accepted ${value ?? "a published state"}`;
    case "committed":
      return `${value ?? "a value"} is committed`;
    case "voters":
      return `the committed voters are ${names.list(goal.voters)}`;
    case "lost":
      return value ? `${value} is committed and then lost` : "a committed value is lost";
    case "violated":
      return `${goal.property ?? "a safety theorem"} is violated`;
  }
}

/** A clause with no capital and no full stop, such as “N3 leads and “a” is committed”. */
export const describeGoal = (goal: Goal, names: Names): string =>
  listed(conditionsOf(goal).map((condition) => describeCondition(condition, names)));
