import type { RuleEdits } from "../expressions/rules";
import { EDITABLE_RULE_IDS, inRuleOrder, type RuleId } from "../model/ruleIds";
import type { ClusterSetup } from "./scenario";

/** How a cluster, a branch or a lesson's page departs from the real rules. */
export interface RuleChanges {
  readonly rulesOff?: readonly RuleId[];
  readonly rules?: RuleEdits;
}

export const sameRulesOff = (a: RuleChanges, b: RuleChanges): boolean =>
  inRuleOrder(a.rulesOff).join() === inRuleOrder(b.rulesOff).join();

export const sameEdits = (a: RuleChanges, b: RuleChanges): boolean =>
  a.rules === b.rules || EDITABLE_RULE_IDS.every((rule) => a.rules?.[rule] === b.rules?.[rule]);

export const sameRules = (a: RuleChanges, b: RuleChanges): boolean => sameRulesOff(a, b) && sameEdits(a, b);

/** Just those two fields, each left out where it is empty. */
export function ruleChangesOf({ rulesOff = [], rules = {} }: RuleChanges): RuleChanges {
  return { ...(rulesOff.length > 0 && { rulesOff }), ...(Object.keys(rules).length > 0 && { rules }) };
}

/** The same object where nothing changes, so that its run is not replayed from the start. */
export function withRuleChanges(cluster: ClusterSetup, changes: RuleChanges): ClusterSetup {
  const { rulesOff: _off, rules: _edits, ...setup } = cluster;
  return sameRules(cluster, changes) ? cluster : { ...setup, ...ruleChangesOf(changes) };
}
