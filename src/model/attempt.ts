import { type Cluster, nodeOf } from "./cluster";
import { type Effect, handle } from "./handlers";
import type { Input } from "./input";
import type { Params } from "./params";
import { type ExclusionId, exclusionOf, type Period } from "./periods";
import type { GuardId } from "./ruleIds";
import { inputOf, type ModelStep } from "./steps";

export type Refused =
  | { readonly type: "refused"; readonly rule: "message.sent"; readonly input: null }
  | { readonly type: "refused"; readonly rule: GuardId | ExclusionId; readonly input: Input };

export interface Accepted extends Effect {
  readonly type: "accepted";
  readonly input: Input;
}

export const NEVER_SENT: Refused = { type: "refused", rule: "message.sent", input: null };

/** What a step would do to a cluster, within a stable period if one is open. */
export function attempt(params: Params, cluster: Cluster, period: Period | null, step: ModelStep): Refused | Accepted {
  const input = inputOf(cluster, step);
  if (!input) return NEVER_SENT;
  const effect = handle(params, nodeOf(cluster, step.node), input);
  if (typeof effect === "string") return { type: "refused", rule: effect, input };
  const exclusion = period && exclusionOf(period, step.node, input);
  if (exclusion) return { type: "refused", rule: exclusion, input };
  return { type: "accepted", input, node: effect.node, sent: effect.sent };
}
