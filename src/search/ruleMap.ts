import type { ModelRuleId } from "../model/ruleIds";
import { CORE_THEOREM_IDS, type TheoremId } from "../properties/catalogue";
import type { ClusterSetup, Step } from "../scenario/scenario";
import found from "./ruleMap.generated.json";

/** A run in which a theorem falls with just one rule off. */
export interface Fall {
  readonly rule: ModelRuleId;
  readonly theorem: TheoremId;
  readonly cluster: ClusterSetup;
  readonly steps: readonly Step[];
}

/** What the checker found for each rule; `tools/mapRules.ts` writes it, and a test replays it. */
export const FALLS = found as readonly Fall[];

const isCore = ({ theorem }: Fall): number => Number(CORE_THEOREM_IDS.includes(theorem));

/** The most telling first: core theorems before others, and short runs before long. */
export const fallsWithout = (rule: string): Fall[] =>
  FALLS.filter((fall) => fall.rule === rule).sort((a, b) => isCore(b) - isCore(a) || a.steps.length - b.steps.length);
