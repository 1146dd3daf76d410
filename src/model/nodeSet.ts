export type NodeId = number;

export const MAX_NODE_ID = 30;

/** A set of node ids as one bit each, so that sets compare with `===`. Configurations and votes are such sets. */
export type NodeSet = number & { readonly brand: "NodeSet" };

export const NO_NODES = 0 as NodeSet;

export const only = (id: NodeId): NodeSet => (1 << (id - 1)) as NodeSet;
export const has = (set: NodeSet, id: NodeId): boolean => (set & only(id)) !== 0;
export const union = (a: NodeSet, b: NodeSet): NodeSet => (a | b) as NodeSet;
export const intersection = (a: NodeSet, b: NodeSet): NodeSet => (a & b) as NodeSet;
export const difference = (a: NodeSet, b: NodeSet): NodeSet => (a & ~b) as NodeSet;
export const isSubset = (part: NodeSet, whole: NodeSet): boolean => (part & ~whole) === 0;
export const withId = (set: NodeSet, id: NodeId): NodeSet => union(set, only(id));
export const withoutId = (set: NodeSet, id: NodeId): NodeSet => difference(set, only(id));
export const setOf = (ids: readonly NodeId[]): NodeSet => ids.reduce(withId, NO_NODES);

export function sizeOf(set: NodeSet): number {
  let size = 0;
  for (let rest: number = set; rest !== 0; rest &= rest - 1) size++;
  return size;
}

/** The members in ascending order. */
export function idsOf(set: NodeSet): NodeId[] {
  const ids: NodeId[] = [];
  for (let rest: number = set; rest !== 0; rest &= rest - 1) ids.push(32 - Math.clz32(rest & -rest));
  return ids;
}

export const toggled = (set: NodeSet, id: NodeId): NodeSet => (has(set, id) ? withoutId : withId)(set, id);

/** The ids from 1 up that are not in the set. */
export const idsOutside = (set: NodeSet): NodeId[] => idsOf(difference((2 ** MAX_NODE_ID - 1) as NodeSet, set));

/** Every subset, the empty one and the set itself among them. */
export function subsetsOf(set: NodeSet): NodeSet[] {
  const subsets = [NO_NODES];
  for (let rest: number = set; rest !== 0; rest = (rest - 1) & set) subsets.push(rest as NodeSet);
  return subsets;
}
