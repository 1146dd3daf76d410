import type { Frame } from "../engine/frame";
import { holdBack } from "../engine/network";
import { findEnvelope, senderOf } from "../engine/traffic";
import { has, type NodeId } from "../model/nodeSet";
import { isDelivery, type Step } from "../scenario/scenario";

/** A fault in the way of a step: `node` is down, or cannot be reached from `from`. */
export type BlockingFault =
  | { readonly by: "stopped"; readonly node: NodeId }
  | { readonly by: "cut"; readonly node: NodeId; readonly from: NodeId };

/** Besides handling messages, a node does these only while it runs. */
const ACTIONS: ReadonlySet<Step["kind"]> = new Set([
  "bootstrap",
  "clientValue",
  "requestVotes",
  "openRound",
  "closeRound",
  "becomeCandidate",
  "becomeFollower",
] as const);

/** Replay takes a step whatever the faults, so whatever offers one asks here first. */
export function faultBlocking({ network, traffic }: Frame, step: Step): BlockingFault | null {
  if (!isDelivery(step)) {
    return ACTIONS.has(step.kind) && "node" in step && has(network.stopped, step.node)
      ? { by: "stopped", node: step.node }
      : null;
  }
  const envelope = findEnvelope(traffic, step);
  const from = envelope?.from ?? senderOf(step);
  const by = holdBack(network, from, step.node);
  if (by) return { by, node: step.node, from };
  // A bare start-join implies a request that is sent now.
  return step.kind === "startJoin" && !envelope && has(network.stopped, from) ? { by: "stopped", node: from } : null;
}
