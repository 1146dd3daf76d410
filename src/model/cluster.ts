import type { CoordinationState } from "./coordinationState";
import type { Effect } from "./handlers/handler";
import type { NodeId } from "./nodeSet";
import { type Sent, send } from "./sent";

/** Every node's state, and the messages sent so far. */
export interface Cluster {
  readonly nodes: readonly CoordinationState[];
  readonly sent: Sent;
}

export function nodeOf(cluster: Pick<Cluster, "nodes">, id: NodeId): CoordinationState {
  for (const node of cluster.nodes) if (node.localNode === id) return node;
  throw new RangeError(`The cluster has no node ${id}`);
}

export function afterEffect(cluster: Cluster, effect: Effect): Cluster {
  return {
    nodes: cluster.nodes.map((node) => (node.localNode === effect.node.localNode ? effect.node : node)),
    sent: effect.sent ? send(cluster.sent, effect.sent) : cluster.sent,
  };
}

export const highestTerm = (cluster: Pick<Cluster, "nodes">): number =>
  Math.max(...cluster.nodes.map((node) => node.currentTerm));
