import type { Cluster } from "../model/cluster";
import type { Effect } from "../model/handlers/handler";
import type { Params } from "../model/params";
import type { ChangeableRuleId } from "../model/ruleIds";
import { type Audit, auditStep, type Violation } from "../properties/audit";
import type { LayerViolation } from "./layerViolations";

/** What is broken, and what broke first. */
export interface Verdicts {
  readonly audit: Audit;
  /** The first violation of each property, earliest first. A later step may have mended it. */
  readonly firstViolations: readonly Violation[];
  /** The first step that the real rules would have refused, or ended otherwise. */
  readonly firstSkip: { readonly step: number; readonly rule: ChangeableRuleId } | null;
  readonly layerViolations: readonly LayerViolation[];
}

/** After step number `index`, which the model accepted and which led to `cluster`. */
export function verdictsAfter(
  params: Params,
  before: Verdicts,
  cluster: Cluster,
  effect: Effect,
  missingRule: ChangeableRuleId | null,
  index: number,
): Omit<Verdicts, "layerViolations"> {
  const audit = auditStep(params, before.audit, cluster, effect, index);
  const news = audit.violations.filter(
    ({ property, since }) => since === index && before.firstViolations.every((known) => known.property !== property),
  );
  return {
    audit,
    firstViolations: news.length === 0 ? before.firstViolations : [...before.firstViolations, ...news],
    firstSkip: before.firstSkip ?? (missingRule && { step: index, rule: missingRule }),
  };
}
