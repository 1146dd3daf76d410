import { attempt, type Refused } from "../../model/attempt";
import { afterEffect, type Cluster } from "../../model/cluster";
import type { Params } from "../../model/params";
import type { Period } from "../../model/periods";
import type { ModelStep } from "../../model/steps";

/** Steps tried out within a period, on the cluster alone. */
export interface Walk {
  readonly params: Params;
  readonly period: Period;
  readonly cluster: Cluster;
  /** Those that were accepted. */
  readonly steps: readonly ModelStep[];
  /** Why the first step that was not accepted failed. */
  readonly refusal: Refused["rule"] | "heldBack" | null;
  readonly isHeldBack: (step: ModelStep) => boolean;
}

export function walkFrom(
  params: Params,
  period: Period,
  cluster: Cluster,
  isHeldBack: Walk["isHeldBack"] = () => false,
): Walk {
  return { params, period, cluster, steps: [], refusal: null, isHeldBack };
}

export function take(walk: Walk, step: ModelStep): Walk {
  if (walk.isHeldBack(step)) return { ...walk, refusal: walk.refusal ?? "heldBack" };
  const outcome = attempt(walk.params, walk.cluster, walk.period, step);
  if (outcome.type === "refused") return { ...walk, refusal: walk.refusal ?? outcome.rule };
  return { ...walk, cluster: afterEffect(walk.cluster, outcome), steps: [...walk.steps, step] };
}
