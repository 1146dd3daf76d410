import { paramsOf } from "../engine/replay";
import { EXISTENCE_THEOREM_IDS } from "../properties/progressTheorems";
import type { ClusterSetup } from "../scenario/scenario";
import { theoremsAtRisk } from "./preVote/theorems";
import type { SearchRequest } from "./question";

/**
 * The two questions to ask of any rules, from the beginning and with automatic bounds. A check of either tells its
 * `onProgress` of a `finding` as soon as it has one, and of ever wider bounds that are `covered`.
 */
export const ruleQuestions = (cluster: ClusterSetup): Record<"isSafe" | "stillWorks", SearchRequest> => ({
  isSafe: { cluster, steps: [], search: { properties: theoremsAtRisk(paramsOf(cluster)) } },
  stillWorks: { cluster, steps: [], search: { properties: [...EXISTENCE_THEOREM_IDS] }, allowsDetours: true },
});
