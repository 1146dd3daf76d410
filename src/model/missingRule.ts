import { memoized } from "../collections/maps";
import { type CoordinationState, sameNode } from "./coordinationState";
import { handle } from "./handle";
import type { Effect } from "./handlers/handler";
import type { Input } from "./input";
import { isEdited, type Params, withRealRule } from "./params";
import type { QuorumId } from "./quorum";
import {
  type ChangeableRuleId,
  EDITABLE_RULE_IDS,
  type EditableRuleId,
  GUARD_IDS,
  MODEL_RULE_IDS,
  type ModelRuleId,
  QUORUM_IDS,
  type RuleId,
} from "./ruleIds";
import { REAL_RULES } from "./rules";

export const modelRulesOff = (params: Params): ModelRuleId[] =>
  params.rulesOff.size === 0 ? [] : MODEL_RULE_IDS.filter((rule) => params.rulesOff.has(rule));

export const modelRulesEdited = (params: Params): ChangeableRuleId[] =>
  params.rules === REAL_RULES ? [] : [...GUARD_IDS, ...QUORUM_IDS].filter((rule) => isEdited(params, rule));

/** The rules in which the model's steps differ from the Lean's: those that are off, then those that are edited. */
export const modelRulesChanged = (params: Params): ChangeableRuleId[] => [
  ...modelRulesOff(params),
  ...modelRulesEdited(params),
];

type Restoration = readonly [ChangeableRuleId, Params];

/** Rules are restored cumulatively, since two that are changed can each hide the other. */
const restorationsOf = memoized((params: Params): readonly Restoration[] => {
  let restored = params;
  return modelRulesChanged(params).map((rule): Restoration => {
    restored = withRealRule(restored, rule);
    return [rule, restored];
  });
});

/** The real rule, now off or edited, that would have refused an accepted input or given it another effect. */
export function missingRule(
  params: Params,
  node: CoordinationState,
  input: Input,
  effect: Effect,
): ChangeableRuleId | null {
  const differs = ([, restored]: Restoration): boolean => {
    const real = handle(restored, node, input);
    return (
      typeof real === "string" || !sameNode(real.node, effect.node) || (real.sent === null) !== (effect.sent === null)
    );
  };
  const all = restorationsOf(params);
  const wholly = all.at(-1);
  // Two edits can also cancel out, so only the real rules together tell whether any was needed.
  return wholly && differs(wholly) ? (all.find(differs) ?? wholly)[0] : null;
}

/** For a rule that `missingRule` names: whether it is edited, and not off. */
export const isEditedRule = (params: Params, rule: RuleId | QuorumId): boolean =>
  rule in REAL_RULES && isEdited(params, rule as EditableRuleId);

/** The model's rules and the pre-vote checks alike. */
export const rulesEdited = (params: Params): EditableRuleId[] =>
  params.rules === REAL_RULES ? [] : EDITABLE_RULE_IDS.filter((rule) => isEdited(params, rule));
