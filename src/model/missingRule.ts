import { type CoordinationState, sameNode } from "./coordinationState";
import { handle } from "./handle";
import type { Effect } from "./handlers/handler";
import type { Input } from "./input";
import { type Params, withRulesOff } from "./params";
import { MODEL_RULE_IDS, type ModelRuleId } from "./ruleIds";

export const modelRulesOff = (params: Params): ModelRuleId[] =>
  params.rulesOff.size === 0 ? [] : MODEL_RULE_IDS.filter((rule) => params.rulesOff.has(rule));

/** The switched-off rule without which an accepted input would have been refused, or have had another effect. */
export function missingRule(params: Params, node: CoordinationState, input: Input, effect: Effect): ModelRuleId | null {
  const off = modelRulesOff(params);
  // Rules go back on cumulatively, since two that are off can each hide the other.
  const changesEffect = (_: ModelRuleId, index: number): boolean => {
    const stricter = handle(withRulesOff(params, off.slice(index + 1)), node, input);
    return (
      typeof stricter === "string" ||
      !sameNode(stricter.node, effect.node) ||
      (stricter.sent === null) !== (effect.sent === null)
    );
  };
  return off.find(changesEffect) ?? null;
}
