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

/** In a longer list, nodes in a row become “N1 to N9”. */
const LONGEST_SPELT_OUT = 5;

export function namesOf({ nodes }: ClusterSetup): Names {
  const node = (id: NodeId): string => {
    const known = nodes.find((other) => other.id === id);
    return known ? known.name || `N${id}` : `placeholder ${id}`;
  };
  const isNumbered = (id: NodeId): boolean => node(id) === `N${id}`;
  const words = (ids: readonly NodeId[]): string[] => {
    if (ids.length <= LONGEST_SPELT_OUT) return ids.map(node);
    const rows: NodeId[][] = [];
    for (const id of ids) {
      const row = rows.at(-1);
      if (row?.at(-1) === id - 1 && isNumbered(id - 1) && isNumbered(id)) row.push(id);
      else rows.push([id]);
    }
    return rows.flatMap((row) => (row.length > 2 ? `N${row[0]} to N${row.at(-1)}` : row.map(node)));
  };
  return {
    node,
    list: (set) => listed(words(typeof set === "number" ? idsOf(set) : set)) || "nobody",
    set: (set) => `{${words(idsOf(set)).join(", ")}}`,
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
