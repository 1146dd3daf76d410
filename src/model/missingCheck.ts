import { isChanged, type Params, withRealRule } from "./params";
import type { PreVoteRuleId } from "./preVote";
import { PRE_VOTE_RULE_IDS } from "./ruleIds";

/** The pre-vote checks that are off or edited. */
export const preVoteChecksChanged = (params: Params): PreVoteRuleId[] =>
  PRE_VOTE_RULE_IDS.filter((check) => isChanged(params, check));

/** The real check, now off or edited, that would have stopped a step. Checks are restored cumulatively, as rules are. */
export function missingCheck(params: Params, isStoppedUnder: (restored: Params) => boolean): PreVoteRuleId | null {
  let restored = params;
  for (const check of preVoteChecksChanged(params)) {
    restored = withRealRule(restored, check);
    if (isStoppedUnder(restored)) return check;
  }
  return null;
}
