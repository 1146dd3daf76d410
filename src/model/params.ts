import { has, type NodeId, type NodeSet } from "./nodeSet";
import type { RuleId } from "./ruleIds";

/** An extra condition on winning an election. `notExactlyVotes` is not monotone, and is unsafe. */
export type ElectionStrategy = "default" | { readonly needsVoteOf: NodeId } | { readonly notExactlyVotes: number };

/** What stays fixed during a run. */
export interface Params {
  readonly nodes: NodeSet;
  readonly eligible: NodeSet;
  /** The configurations a node may bootstrap with. */
  readonly initConfs: readonly NodeSet[];
  readonly strategy: ElectionStrategy;
  readonly rulesOff: ReadonlySet<RuleId>;
}

export const isEligible = (params: Params, id: NodeId): boolean => has(params.eligible, id);

export const isOff = (params: Params, rule: RuleId): boolean => params.rulesOff.size > 0 && params.rulesOff.has(rule);

/** A rule that is switched off never fails. */
export const obeys = (params: Params, rule: RuleId, holds: boolean): boolean => holds || isOff(params, rule);

export const withRulesOff = (params: Params, rules: Iterable<RuleId>): Params => ({
  ...params,
  rulesOff: new Set(rules),
});
