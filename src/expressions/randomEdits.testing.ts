import { EDITABLE_RULE_IDS, type EditableRuleId, QUORUM_IDS } from "../model/ruleIds";
import type { Random } from "../random/random";
import { REAL_RULE_TEXTS } from "./realRules";
import type { RuleEdits } from "./rules";

const SHARE = "sizeOf(intersection(configuration, votes))";

/** Thresholds, and conditions that are not monotone, name a node, count non-voters or never hold. */
export const ODD_QUORUMS = [
  `${SHARE} >= 1`,
  `${SHARE} >= 2`,
  `${SHARE} >= 3`,
  `${SHARE} === sizeOf(configuration)`,
  `${SHARE} === 2`,
  "sizeOf(votes) === 1",
  "sizeOf(votes) >= 2",
  "has(votes, 1)",
  "hasQuorum(configuration, votes) && !has(votes, 3)",
  "true",
  "false",
];

const OPERATOR = /<=|>=|===|!==|<|(?<!=)>/g;

function mutated(random: Random, rule: EditableRuleId): string {
  const real = REAL_RULE_TEXTS[rule];
  const isOnNumbers = /term|version/i.test(rule) && !/restart/.test(rule);
  const changed = isOnNumbers ? real.replace(OPERATOR, () => random.pick(["<", "<=", ">", ">=", "===", "!=="])) : real;
  return random.pick([changed, changed, "true", "true", "false", `!(${real})`]);
}

/** One to three rules, each loosened, tightened or turned round. Often a quorum is among them. */
export function randomEdits(random: Random): RuleEdits {
  const edit = (): [EditableRuleId, string] => {
    const rule = random.pick<EditableRuleId>(random.chance(0.35) ? QUORUM_IDS : EDITABLE_RULE_IDS);
    return [rule, rule.endsWith("Quorum") ? random.pick(ODD_QUORUMS) : mutated(random, rule)];
  };
  return Object.fromEntries(Array.from({ length: 1 + random.below(3) }, edit));
}
