import type { HandlerParams } from "./handlers/handler";
import { has, type NodeId, type NodeSet } from "./nodeSet";
import type { RuleId } from "./ruleIds";
import type { Rules } from "./rules";

/** What stays fixed during a run. */
export interface Params extends HandlerParams {
  readonly nodes: NodeSet;
  /** `REAL_RULES`, but for those that the scenario replaces. */
  readonly rules: Rules;
  /** These never fail, whatever `rules` has for them. */
  readonly rulesOff: ReadonlySet<RuleId>;
}

export const isEligible = (params: Params, id: NodeId): boolean => has(params.eligible, id);

export const isOff = (params: Params, rule: RuleId): boolean => params.rulesOff.has(rule);

export const withRulesOff = (params: Params, rules: Iterable<RuleId>): Params => ({
  ...params,
  rulesOff: new Set(rules),
});

export const withRules = (params: Params, replacements: Partial<Rules>): Params => ({
  ...params,
  rules: { ...params.rules, ...replacements },
});
