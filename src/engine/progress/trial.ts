import { attempt, type Refused } from "../../model/attempt";
import { afterEffect, type Cluster } from "../../model/cluster";
import type { Params } from "../../model/params";
import type { Period } from "../../model/periods";
import type { ModelStep } from "../../model/steps";

/** Steps tried out within a period, on the cluster alone. */
export interface Trial {
  readonly params: Params;
  readonly period: Period;
  readonly cluster: Cluster;
  /** Those that were accepted. */
  readonly steps: readonly ModelStep[];
  /** Why the first step that was not accepted failed. */
  readonly refusal: Refused["rule"] | "heldBack" | null;
  readonly isHeldBack: (step: ModelStep) => boolean;
}

export function trialFrom(
  params: Params,
  period: Period,
  cluster: Cluster,
  isHeldBack: Trial["isHeldBack"] = () => false,
): Trial {
  return { params, period, cluster, steps: [], refusal: null, isHeldBack };
}

export function take(trial: Trial, step: ModelStep): Trial {
  if (trial.isHeldBack(step)) return { ...trial, refusal: trial.refusal ?? "heldBack" };
  const outcome = attempt(trial.params, trial.cluster, trial.period, step);
  if (outcome.type === "refused") return { ...trial, refusal: trial.refusal ?? outcome.rule };
  return { ...trial, cluster: afterEffect(trial.cluster, outcome), steps: [...trial.steps, step] };
}
