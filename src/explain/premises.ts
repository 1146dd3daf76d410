import type { QuorumId } from "../model/quorum";
import { EDITABLE_RULE_IDS, type RuleId } from "../model/ruleIds";
import type { RuleChanges } from "../scenario/ruleChanges";
import { counted, listed } from "../scenario/text";

export const MOST_NAMED = 3;

/** The rules that are off, and those that are edited and not off. */
export interface ChangedRules {
  readonly off: readonly RuleId[];
  readonly edited: readonly (RuleId | QuorumId)[];
}

export const changedRulesOf = ({ rulesOff = [], rules = {} }: RuleChanges): ChangedRules => ({
  off: rulesOff,
  edited: EDITABLE_RULE_IDS.filter((rule) => rules[rule] !== undefined && !rulesOff.includes(rule as RuleId)),
});

/** Phrases such as ““Vote once per term” off” and “4 rules edited”; none for the real rules. Without `name`, it counts. */
export function describeChanges({ off, edited }: ChangedRules, name?: (id: RuleId | QuorumId) => string): string[] {
  const phrase = (rules: ChangedRules["edited"], how: string): string[] => {
    if (rules.length === 0) return [];
    return [
      `${name && rules.length <= MOST_NAMED ? listed(rules.map((id) => name(id))) : counted(rules.length, "rule")} ${how}`,
    ];
  };
  return [...phrase(off, "off"), ...phrase(edited, "edited")];
}

/** “every rule on”, or ““Vote once per term” off and “The quorum that elects” edited”. */
export const describeRules = (changed: ChangedRules, name: (id: RuleId | QuorumId) => string): string =>
  listed(describeChanges(changed, name)) || "every rule on";

/** “1 rule off, 2 rules edited”; empty for the real rules. */
export const countChanges = (changes: RuleChanges): string => describeChanges(changedRulesOf(changes)).join(", ");
