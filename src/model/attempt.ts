import { type Cluster, nodeOf } from "./cluster";
import type { CoordinationState } from "./coordinationState";
import { handle } from "./handle";
import type { Effect } from "./handlers/handler";
import type { Input } from "./input";
import type { Params } from "./params";
import { type Period, type RestrictionId, restrictionOf } from "./periods";
import type { GuardId } from "./ruleIds";
import { inputOf, type ModelStep } from "./steps";

export type Refused =
  | { readonly type: "refused"; readonly rule: "message.sent"; readonly input: null }
  | { readonly type: "refused"; readonly rule: GuardId | RestrictionId; readonly input: Input };

export interface Accepted extends Effect {
  readonly type: "accepted";
  readonly input: Input;
}

/** Whether an open period refused the step, and not one of the protocol's rules. */
export const isRestriction = (rule: Refused["rule"]): rule is RestrictionId => /^(election|publication)\./.test(rule);

export const NEVER_SENT: Refused = { type: "refused", rule: "message.sent", input: null };

/** What an input would do at one node, within a stable period if one is open: the rule that refuses it, or its effect. */
export function handleWithin(
  params: Params,
  period: Period | null,
  node: CoordinationState,
  input: Input,
): GuardId | RestrictionId | Effect {
  const effect = handle(params, node, input);
  return typeof effect === "string" || !period ? effect : (restrictionOf(period, node.localNode, input) ?? effect);
}

/** What a step would do to a cluster, within a stable period if one is open. */
export function attempt(params: Params, cluster: Cluster, period: Period | null, step: ModelStep): Refused | Accepted {
  const input = inputOf(cluster, step);
  if (!input) return NEVER_SENT;
  const effect = handleWithin(params, period, nodeOf(cluster, step.node), input);
  if (typeof effect === "string") return { type: "refused", rule: effect, input };
  return { type: "accepted", input, node: effect.node, sent: effect.sent };
}
