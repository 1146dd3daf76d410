import { type EditableRuleId, inRuleOrder, type RuleId } from "../model/ruleIds";
import { currentBranch, otherBranches, withBranches } from "./branches";
import type { Position } from "./link";
import type { Scenario, Step } from "./scenario";

/** Replaces the open branch's steps. Other branches keep theirs. */
export function withSteps(scenario: Scenario, steps: readonly Step[]): Scenario {
  return withBranches(scenario, { ...currentBranch(scenario), steps }, otherBranches(scenario));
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

/** The texts must compile, and be within the limit. Each is kept once. */
export function setWatches({ watches: _, ...scenario }: Scenario, texts: readonly string[]): Scenario {
  const watches = [...new Set(texts)];
  return watches.length > 0 ? { ...scenario, watches } : scenario;
}
