import { useSelector } from "@xstate/react";
import { useEffect } from "react";
import { type RuleCheck, ruleCheckOf } from "../../store/search/ruleCheck";
import { app } from "../kit/app";

/** The checker's answers about the open rules. It is asked after each edit, for as long as `isWanted`. */
export function useRuleCheck(isWanted = true): RuleCheck {
  const { actor, watch } = ruleCheckOf(app);
  useEffect(() => (isWanted ? watch() : undefined), [isWanted, watch]);
  return useSelector(actor, ({ context }) => context);
}
