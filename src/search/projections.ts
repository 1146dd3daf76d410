import type { CoordinationState } from "../model/coordinationState";
import type { ClusterCheck } from "../properties/property";
import { Interner } from "./tables/interner";
import { IntList, intAt } from "./tables/intList";
import { EMPTY, Sequences } from "./tables/sequences";
import type { TransitionCache } from "./transitionCache";

/** The projection of a node that is not seen. */
export const UNSEEN = 0;

/** What is seen of a node, beside its id, as JSON. Null if not even that. */
export type Sight = (node: CoordinationState) => unknown;

/** All that several see together. Null stands for one that sees everything. */
export function joined(sights: readonly (Sight | null)[]): Sight | null {
  if (!sights.every((sight) => sight !== null)) return null;
  return (node) => {
    const seen = sights.map((sight) => sight(node));
    return seen.every((it) => it === null) ? null : seen;
  };
}

export const sightOf = ({ view }: Pick<ClusterCheck<unknown>, "view">): Sight | null =>
  view ? (node) => (view.includes(node) ? view.fields.map((field) => node[field]) : null) : null;

/** Numbers what is seen of nodes and of clusters. Invariant: two get one number only if they look the same. */
export class Projections {
  private readonly seen: Interner<string>;
  /** By node state: its projection, plus one. */
  private readonly byNode: IntList;
  private readonly clusters: Sequences;

  constructor(
    private readonly transitions: TransitionCache,
    private readonly sight: Sight | null,
  ) {
    this.seen = new Interner((key) => key, transitions.memory);
    this.byNode = new IntList(transitions.memory);
    this.clusters = new Sequences(transitions.memory);
  }

  ofNode(id: number): number {
    if (this.byNode.get(id) === 0) this.byNode.set(id, this.project(id) + 1);
    return this.byNode.get(id) - 1;
  }

  /** `nodes` begins with each node's state. */
  ofCluster(nodes: Int32Array): number {
    const { length } = this.transitions.start;
    let cluster = EMPTY;
    for (let slot = 0; slot < length; slot++) {
      const projection = this.ofNode(intAt(nodes, slot));
      if (projection !== UNSEEN) cluster = this.clusters.append(cluster, projection);
    }
    return cluster;
  }

  /** Numbers a cluster's projection together with another number. */
  paired(cluster: number, other: number): number {
    return this.clusters.append(this.clusters.append(cluster, UNSEEN), other);
  }

  private project(id: number): number {
    if (!this.sight) return id + 1;
    const node = this.transitions.node(id);
    const seen = this.sight(node);
    return seen === null ? UNSEEN : this.seen.intern(JSON.stringify([node.localNode, seen])) + 1;
  }
}
