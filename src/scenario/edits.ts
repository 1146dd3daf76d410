import { type EditableRuleId, inRuleOrder, type RuleId } from "../model/ruleIds";
import {
  addBranch,
  currentBranch,
  otherBranches,
  sameAction,
  sharedLength,
  switchBranch,
  withBranches,
} from "./branches";
import type { Position } from "./link";
import { sameRules } from "./ruleChanges";
import type { Scenario, Step } from "./scenario";

/** Replaces the open branch's steps. Other branches keep theirs. */
export function withSteps(scenario: Scenario, steps: readonly Step[]): Scenario {
  return withBranches(scenario, { ...currentBranch(scenario), steps }, otherBranches(scenario));
}

/** For as long as the steps after `from` repeat an earlier run, those without a note get that run's. */
function withNotesOf(earlier: readonly Step[], steps: readonly Step[], from: number): Step[] {
  const shared = sharedLength(earlier, steps, sameAction);
  return steps.map((step, at) => {
    const note = at >= from && at < shared && earlier[at]?.note;
    return note && !step.note ? { ...step, note } : step;
  });
}

/** Takes steps at the cursor. In the past it follows a future that starts with them, or else makes a branch. */
export function takeSteps({ scenario, cursor }: Position, taken: readonly Step[]): Position {
  const end = cursor + taken.length;
  const steps = [...scenario.steps.slice(0, cursor), ...taken];
  const open = currentBranch(scenario);
  const followed = sharedLength(open.steps, steps, sameAction);
  if (followed === end) return { scenario, cursor: end };
  if (followed === open.steps.length) {
    return { scenario: { ...scenario, steps: [...open.steps, ...steps.slice(followed)] }, cursor: end };
  }
  const alike = otherBranches(scenario).filter((branch) => sameRules(branch, open));
  const known = alike.find((branch) => sharedLength(branch.steps, steps, sameAction) === end);
  if (known) return { scenario: switchBranch(scenario, known.name), cursor: end };
  const noted = [open, ...alike].reduce((soFar, branch) => withNotesOf(branch.steps, soFar, cursor), steps);
  return { scenario: addBranch(scenario, { steps: noted }), cursor: end };
}

/** Steps are numbered from 1, here as on the screen. */
export function deleteStep({ scenario, cursor }: Position, number: number): Position {
  return {
    scenario: withSteps(scenario, scenario.steps.toSpliced(number - 1, 1)),
    cursor: cursor >= number ? cursor - 1 : cursor,
  };
}

export function moveStep({ scenario, cursor }: Position, number: number, to: number): Position {
  const step = scenario.steps[number - 1];
  if (!step || to < 1 || to > scenario.steps.length) return { scenario, cursor };
  return {
    scenario: withSteps(scenario, scenario.steps.toSpliced(number - 1, 1).toSpliced(to - 1, 0, step)),
    cursor: cursor === number ? to : cursor,
  };
}

/** A note on a shared step shows in every branch that shares it. An empty one is removed. */
export function setNote(scenario: Scenario, number: number, note: string): Scenario {
  const step = scenario.steps[number - 1];
  if (!step || (step.note ?? "") === note) return scenario;
  const { note: _, ...bare } = step;
  return { ...scenario, steps: scenario.steps.with(number - 1, note ? { ...bare, note } : bare) };
}

/** Switches rules in the open branch only. */
export function setRulesOff(scenario: Scenario, off: readonly RuleId[]): Scenario {
  const rulesOff = inRuleOrder(off);
  return withBranches(scenario, { ...currentBranch(scenario), rulesOff }, otherBranches(scenario));
}

/** Replaces a rule in the open branch only. Null gives it the real one back. The text must compile. */
export function setRuleText(scenario: Scenario, rule: EditableRuleId, text: string | null): Scenario {
  const open = currentBranch(scenario);
  const { [rule]: old = null, ...others } = open.rules ?? {};
  if (text === old) return scenario;
  return withBranches(
    scenario,
    { ...open, rules: text === null ? others : { ...open.rules, [rule]: text } },
    otherBranches(scenario),
  );
}

export function setTitle(scenario: Scenario, title: string): Scenario {
  const { title: old = "", format, ...rest } = scenario;
  return title === old ? scenario : { format, ...(title ? { title } : {}), ...rest };
}
