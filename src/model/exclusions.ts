import type { Refused } from "./attempt";
import type { ExclusionId } from "./periods";

/** Whether an open period refused the step, and not one of the protocol's rules. */
export const isExclusion = (rule: Refused["rule"]): rule is ExclusionId => /^(election|publication)\./.test(rule);
