import { type ClusterState, type Key, keyId } from "../model/clusterState";
import { idsOf, type NodeId, type NodeSet } from "../model/nodeSet";
import type { ClusterSetup } from "../scenario/scenario";
import { listed, shortened } from "../scenario/text";

/** How sentences name the nodes of one cluster. */
export interface Names {
  node(id: NodeId): string;
  /** “N1, N2 and N3”, or “nobody”. */
  list(nodes: NodeSet | readonly NodeId[]): string;
  /** “{N1, N2, N3}”. */
  set(nodes: NodeSet): string;
}

export function namesOf({ nodes }: ClusterSetup): Names {
  const node = (id: NodeId): string => {
    const known = nodes.find((other) => other.id === id);
    return known ? known.name || `N${id}` : `placeholder ${id}`;
  };
  return {
    node,
    list: (set) => listed((typeof set === "number" ? idsOf(set) : set).map(node)) || "nobody",
    set: (set) => `{${idsOf(set).map(node).join(", ")}}`,
  };
}

export const quotedValue = (value: string, length = 40): string => `“${shortened(value, length)}”`;

/** “2.1”; a key from before any election is “the initial state”. */
export const keyName = (key: Key): string =>
  key.term === 0 ? `the initial state${key.version === 0 ? "" : ` ${keyId(key)}`}` : keyId(key);

/** “2.1 “b””. */
export const stateName = (state: ClusterState): string =>
  state.value ? `${keyName(state)} ${quotedValue(state.value)}` : keyName(state);

/** The same for a small label: “initial”, “2.1 “b””. */
export function stateLabel(state: ClusterState, valueLength = 8): string {
  const key = state.term === 0 && state.version === 0 ? "initial" : keyId(state);
  return state.value ? `${key} ${quotedValue(state.value, valueLength)}` : key;
}
