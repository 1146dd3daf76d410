import type { Frame } from "../../engine/frame";
import type { LayerViolation } from "../../engine/layerViolations";
import { preVoteChecksChanged } from "../../model/missingCheck";
import { modelRulesChanged } from "../../model/missingRule";
import type { Params } from "../../model/params";
import type { PreVoteRuleId } from "../../model/preVote";
import { CORE_THEOREM_IDS, type PropertyName } from "../../properties/catalogue";
import { isPreVoteTheorem, PRE_VOTE_THEOREM_IDS, type PreVoteTheoremId } from "../../properties/preVoteTheorems";
import type { Settings } from "../question";

/** The pre-vote theorems that a search asks about. */
export const preVoteTheoremsIn = ({ goal, properties = [] }: Settings): PreVoteTheoremId[] =>
  goal ? [] : properties.filter(isPreVoteTheorem);

/** Whether a search leaves the model's own properties alone. */
export const isOnlyAboutPreVoting = ({ goal, properties }: Settings): boolean =>
  !goal && properties !== undefined && properties.length > 0 && properties.every(isPreVoteTheorem);

/** What a counterexample to the changed rules would break. A pre-vote check cannot touch a core theorem. */
export function theoremsAtRisk(params: Params): readonly PropertyName[] {
  if (preVoteChecksChanged(params).length === 0) return CORE_THEOREM_IDS;
  return modelRulesChanged(params).length === 0 ? PRE_VOTE_THEOREM_IDS : [...CORE_THEOREM_IDS, ...PRE_VOTE_THEOREM_IDS];
}

export const violationAmong = (frame: Frame, theorems: readonly PropertyName[]): LayerViolation | undefined =>
  frame.layerViolations.find(({ property }) => theorems.includes(property));

/** The pre-vote checks that are off or edited, if a search's answer depends on them. */
export const checksInPlay = (params: Params, settings: Settings): PreVoteRuleId[] =>
  preVoteTheoremsIn(settings).length > 0 ? preVoteChecksChanged(params) : [];
