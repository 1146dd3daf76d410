import type { CoordinationState } from "../model/coordinationState";
import type { ClusterCheck, NodeView } from "../properties/property";
import { Interner } from "./tables/interner";
import { IntList, intAt } from "./tables/intList";
import { EMPTY, Sequences } from "./tables/sequences";
import type { TransitionCache } from "./transitionCache";

/** The projection of a node that no check sees. */
const UNSEEN = 0;

const seenThrough = ({ includes, fields }: NodeView, node: CoordinationState): unknown[] | null =>
  includes(node) ? [node.localNode, ...fields.map((field) => node[field])] : null;

/** Numbers what some checks across nodes see. Invariant: they cannot tell apart two things with one number. */
export class Projections {
  /** Null when some check sees everything. */
  private readonly views: readonly NodeView[] | null;
  private readonly seen: Interner<string>;
  /** By node state: its projection, plus one. */
  private readonly byNode: IntList;
  private readonly clusters: Sequences;

  constructor(
    private readonly transitions: TransitionCache,
    checks: readonly ClusterCheck<unknown>[],
  ) {
    const views = checks.map(({ view }) => view);
    this.views = views.every((view) => view !== undefined) ? views : null;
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

  private project(id: number): number {
    if (!this.views) return id + 1;
    const seen = this.views.map((view) => seenThrough(view, this.transitions.node(id)));
    return seen.every((fields) => fields === null) ? UNSEEN : this.seen.intern(JSON.stringify(seen)) + 1;
  }
}
