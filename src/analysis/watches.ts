import { environmentAt } from "../expressions/cluster";
import type { Expression } from "../expressions/compile";
import { TooMuchWork } from "../expressions/errors";
import { EXPRESSION_LIMITS } from "../expressions/limits";
import { NODE, SET } from "../expressions/types";
import type { Cluster } from "../model/cluster";
import type { CoordinationState } from "../model/coordinationState";
import type { Message } from "../model/messages";
import { idsOf, type NodeId, type NodeSet } from "../model/nodeSet";

/** What a watch can come to. `unknown`: it took too much work. */
export type WatchValue =
  | { readonly kind: "plain"; readonly value: number | boolean | string | null }
  | { readonly kind: "nodes"; readonly value: readonly NodeId[] }
  | { readonly kind: "messages"; readonly value: readonly Message[] }
  | { readonly kind: "unknown"; readonly value: null };

const UNKNOWN: WatchValue = { kind: "unknown", value: null };

/** The operations that several watches may still take together. */
export interface Budget {
  workLeft: number;
}

export function watchValue(
  watch: Expression,
  cluster: Cluster,
  budget: Budget = { workLeft: EXPRESSION_LIMITS.work },
): WatchValue {
  if (budget.workLeft <= 0) return UNKNOWN;
  const { type, compute } = watch.root;
  const allowed = Math.min(budget.workLeft, EXPRESSION_LIMITS.work);
  const at = environmentAt(watch, cluster, allowed);
  try {
    const value = compute(at);
    if (type === SET) return { kind: "nodes", value: idsOf(value as NodeSet) };
    if (type.element === NODE) return { kind: "nodes", value: (value as CoordinationState[]).map((n) => n.localNode) };
    return type.element ? { kind: "messages", value: value as Message[] } : { kind: "plain", value: value as number };
  } catch (error) {
    if (error instanceof TooMuchWork) return UNKNOWN;
    throw error;
  } finally {
    budget.workLeft -= allowed - at.workLeft;
  }
}

/** All watches at one step. They share the limit of one computation, so that no step is slow. */
export function watchValues(watches: readonly Expression[], cluster: Cluster): WatchValue[] {
  const budget = { workLeft: EXPRESSION_LIMITS.work };
  return watches.map((watch) => watchValue(watch, cluster, budget));
}

export function sameValue({ kind, value: a }: WatchValue, { kind: other, value: b }: WatchValue): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return kind === other && Object.is(a, b);
  return a.length === b.length && a.every((element, at) => element === b[at]);
}

/** A watch's first value in a run, and each change of it. Once it is unknown it is not computed again. */
export function* changesOf(
  watch: Expression,
  frames: readonly { readonly index: number; readonly cluster: Cluster }[],
  budget: Budget,
): Generator<{ step: number; value: WatchValue }> {
  let last: { cluster: Cluster; value: WatchValue } | undefined;
  for (const { index, cluster } of frames) {
    if (cluster === last?.cluster) continue;
    const value = watchValue(watch, cluster, budget);
    if (!last || !sameValue(value, last.value)) yield { step: index, value };
    if (value.kind === "unknown") return;
    last = { cluster, value };
  }
}
