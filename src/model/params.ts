import type { HandlerParams } from "./handlers/handler";
import { has, type NodeId, type NodeSet } from "./nodeSet";
import type { EditableRuleId, RuleId } from "./ruleIds";
import { REAL_RULES, type Rules } from "./rules";

/** A condition of a scenario's own, checked after every step. `holds` is an expression. */
export interface Invariant {
  readonly name: string;
  readonly holds: string;
}

/** What stays fixed during a run. */
export interface Params extends HandlerParams {
  readonly nodes: NodeSet;
  /** `REAL_RULES`, but for those that the scenario replaces. */
  readonly rules: Rules;
  /** These never fail, whatever `rules` has for them. */
  readonly rulesOff: ReadonlySet<RuleId>;
  /** No handler reads these. */
  readonly invariants?: readonly Invariant[];
}

export const isEligible = (params: Params, id: NodeId): boolean => has(params.eligible, id);

export const isOff = (params: Params, rule: RuleId): boolean => params.rulesOff.has(rule);

/** Whether the scenario's own condition decides in the rule's place. A rule that is off stays off. */
export const isEdited = (params: Params, rule: EditableRuleId): boolean =>
  params.rules[rule] !== REAL_RULES[rule] && !params.rulesOff.has(rule as RuleId);

export const isChanged = (params: Params, rule: RuleId & EditableRuleId): boolean =>
  isOff(params, rule) || isEdited(params, rule);

export const withRulesOff = (params: Params, rules: Iterable<RuleId>): Params => ({
  ...params,
  rulesOff: new Set(rules),
});

export const withRules = (params: Params, replacements: Partial<Rules>): Params => ({
  ...params,
  rules: { ...params.rules, ...replacements },
});

/** With one rule switched on, and as OpenSearch has it. */
export function withRealRule(params: Params, rule: RuleId | EditableRuleId): Params {
  const stillOff = [...params.rulesOff].filter((other) => other !== rule);
  const switchedOn = withRulesOff(params, stillOff);
  return rule in REAL_RULES ? withRules(switchedOn, { [rule]: REAL_RULES[rule as EditableRuleId] }) : switchedOn;
}

export const withAllRealRules = (params: Params): Params => ({ ...withRulesOff(params, []), rules: REAL_RULES });
