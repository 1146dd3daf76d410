import type { NamedCluster } from "../../autopilot/clusterUUIDs";
import { delaysOf, isSlow, lossBetween, machinesOf, type Network } from "../../engine/network";
import type { NodeId } from "../../model/nodeSet";
import { listed } from "../../scenario/text";
import type { Names } from "../names";
import type { Narrator } from "../narrator";
import { delaysPhrase } from "./operatorSteps";

/** What is set on one machine, and which its card has no room for. */
export function machineFacts({ names, params }: Narrator, network: Network, node: NodeId): string[] {
  const seeds = network.seedHosts[node];
  const losses = machinesOf(network, params.nodes).flatMap((peer) => {
    const percent = peer === node ? 0 : lossBetween(network, node, peer);
    return percent > 0 ? `${percent}% to and from ${names.node(peer)}` : [];
  });
  const isSuccessor = Object.values(network.successors).includes(node);
  return [
    isSuccessor && `Its disk was replaced, and its id is now ${node}.`,
    isSlow(network, node) && `It takes ${delaysPhrase(delaysOf(network, node))} a state.`,
    seeds !== undefined && `Its seed hosts name ${names.list(seeds)}.`,
    losses.length > 0 && `Packets lost: ${listed(losses)}.`,
  ].filter((fact) => fact !== false);
}

export function clustersSentence(clusters: readonly NamedCluster[], names: Names): string {
  const each = clusters.map(({ uuid, nodes }) => `${uuid} on ${names.list(nodes)}`).join("; ");
  return `The disks hold ${clusters.length} cluster UUIDs: ${each}. A node joins only its own cluster, until detach-cluster or a replaced disk makes it forget that.`;
}
