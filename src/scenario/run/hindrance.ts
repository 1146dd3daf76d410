import { has, type NodeId } from "../../model/nodeSet";
import { isDelivery, type Step } from "../scenario";
import { findFlight, senderOf } from "./flights";
import type { Frame } from "./frame";
import { holdBack } from "./network";

/** A fault in the way of a step: `node` is down, or cannot be reached from `from`. */
export type Hindrance =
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
export function hindranceTo({ network, flights }: Frame, step: Step): Hindrance | null {
  if (!isDelivery(step)) {
    return ACTIONS.has(step.kind) && "node" in step && has(network.stopped, step.node)
      ? { by: "stopped", node: step.node }
      : null;
  }
  const flight = findFlight(flights, step);
  const from = flight?.from ?? senderOf(step);
  const by = holdBack(network, from, step.node);
  if (by) return { by, node: step.node, from };
  // A bare start-join implies a request that is sent now.
  return step.kind === "startJoin" && !flight && has(network.stopped, from) ? { by: "stopped", node: from } : null;
}
