import {
  difference,
  has,
  idsOf,
  NO_NODES,
  type NodeId,
  type NodeSet,
  setOf,
  union,
  withId,
  withoutId,
} from "../model/nodeSet";
import type { StepFor } from "./dispatch";

/** Faults hold deliveries back in the picture and for the autopilot. They refuse nothing in replay. */
export interface Network {
  readonly stopped: NodeSet;
  /** The stopped nodes that keep their memory and their connections. */
  readonly frozen: NodeSet;
  /** By sender: the nodes that it cannot reach. */
  readonly unreachable: Readonly<Record<NodeId, NodeSet>>;
}

export const HEALTHY_NETWORK: Network = { stopped: NO_NODES, frozen: NO_NODES, unreachable: {} };

/** The stopped nodes whose process is gone. */
export const killedIn = ({ stopped, frozen }: Network): NodeSet => difference(stopped, frozen);

export const isCut = (network: Network, from: NodeId, to: NodeId): boolean =>
  has(network.unreachable[from] ?? NO_NODES, to);

export const hasCuts = (network: Network): boolean =>
  Object.values(network.unreachable).some((set) => set !== NO_NODES);

/** The groups that the cuts part the nodes into; none unless every link within a group works, and no other. */
export function sidesOf(network: Network, nodes: NodeSet): NodeSet[] {
  const reach = (node: NodeId): NodeSet => difference(nodes, network.unreachable[node] ?? NO_NODES);
  const sides = [...new Set(idsOf(nodes).map(reach))];
  return sides.length > 1 && sides.every((side) => idsOf(side).every((node) => reach(node) === side)) ? sides : [];
}

/** Why a message cannot arrive now. One that a stopped node sent earlier still can. */
export function holdBack(network: Network, from: NodeId, to: NodeId): "stopped" | "cut" | null {
  if (has(network.stopped, to)) return "stopped";
  return isCut(network, from, to) ? "cut" : null;
}

export const areInTouch = (network: Network, a: NodeId, b: NodeId): boolean =>
  !holdBack(network, a, b) && !holdBack(network, b, a);

function withCut(network: Network, senders: readonly NodeId[], receivers: readonly NodeId[]): Network {
  const unreachable = { ...network.unreachable };
  for (const id of senders) unreachable[id] = union(unreachable[id] ?? NO_NODES, withoutId(setOf(receivers), id));
  return { ...network, unreachable };
}

export function networkAfter(network: Network, step: StepFor<"network">): Network {
  switch (step.kind) {
    case "stop": {
      const frozen = (step.frozen ? withId : withoutId)(network.frozen, step.node);
      return { ...network, stopped: withId(network.stopped, step.node), frozen };
    }
    case "start": {
      const started = setOf([step.node]);
      return { ...network, stopped: difference(network.stopped, started), frozen: difference(network.frozen, started) };
    }
    case "cut": {
      const oneWay = withCut(network, step.senders, step.receivers);
      return step.oneWay ? oneWay : withCut(oneWay, step.receivers, step.senders);
    }
    case "heal":
      return { ...network, unreachable: {} };
  }
}
