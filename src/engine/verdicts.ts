import type { Accepted } from "../model/attempt";
import type { Cluster } from "../model/cluster";
import type { Params } from "../model/params";
import type { ChangeableRuleId } from "../model/ruleIds";
import { type Audit, auditStep } from "../properties/audit";
import type { Violation } from "../properties/violation";
import type { Step } from "../scenario/scenario";
import { type Inference, withheldFrom } from "./inference";
import type { LayerViolation } from "./layerViolations";

/** What is broken, and what broke first. */
export interface Verdicts {
  readonly audit: Audit;
  /** The first violation of each property, earliest first. A later step may have mended it. */
  readonly firstViolations: readonly Violation[];
  /** The first step that the real rules would have refused, or ended otherwise. */
  readonly firstSkip: { readonly step: number; readonly rule: ChangeableRuleId } | null;
  /** Those of the pre-vote and progress theorems, which are about a round or a period and not about one cluster. */
  readonly layerViolations: readonly LayerViolation[];
  /** Null until the model takes an inferred step. */
  readonly inference: Inference | null;
}

/** After step number `index`, which the model accepted and which led to `cluster`. */
export function verdictsAfter(
  params: Params,
  before: Verdicts,
  cluster: Cluster,
  step: Step,
  effect: Accepted,
  missingRule: ChangeableRuleId | null,
  index: number,
): Omit<Verdicts, "layerViolations"> {
  const whole = before.inference ? { ...before.audit, violations: before.inference.found } : before.audit;
  const found = auditStep(params, whole, cluster, effect, index);
  const { audit, inference } = withheldFrom(found, before.inference, step, effect, index);
  const news = audit.violations.filter(
    ({ property, since }) => since === index && before.firstViolations.every((known) => known.property !== property),
  );
  return {
    audit,
    inference,
    firstViolations: news.length === 0 ? before.firstViolations : [...before.firstViolations, ...news],
    firstSkip: before.firstSkip ?? (missingRule && { step: index, rule: missingRule }),
  };
}
