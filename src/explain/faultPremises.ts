import { hasCuts, isCut, type Network, sidesOf } from "../engine/network";
import { idsOf, NO_NODES, setOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { Names } from "./names";
import { MOST_NAMED } from "./premises";

function describeCuts(network: Network, { nodes }: Params, names: Names): string[] {
  if (!hasCuts(network)) return [];
  const sides = sidesOf(network, nodes);
  if (sides.length > 0) return [`the network split into ${sides.map(names.set).join(" | ")}`];
  const ids = idsOf(nodes);
  const senders = ids.filter((from) => ids.some((to) => isCut(network, from, to)));
  if (senders.length > MOST_NAMED) return [`links from ${names.set(setOf(senders))} cut`];
  return senders.map(
    (from) => `${names.node(from)} unable to reach ${names.list(network.unreachable[from] ?? NO_NODES)}`,
  );
}

/** Phrases that follow “with”, such as “N2 and N3 stopped”; none for a healthy network. */
export function describeFaults(network: Network, params: Params, names: Names): string[] {
  const stopped = network.stopped === NO_NODES ? [] : [`${names.list(network.stopped)} stopped`];
  return [...stopped, ...describeCuts(network, params, names)];
}
