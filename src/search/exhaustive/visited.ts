import { IntList, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { RowTable } from "../tables/rowTable";

const SUPERSEDED = -1;

/**
 * The clusters reached, and the visits to each: how deep, from which visit, and with how many messages forgotten.
 * Invariant (subsumption): a visit is left out only for one to the same cluster that is no deeper and has forgotten no
 * more, and so has as much room for new messages.
 */
export class Visited {
  readonly parents: IntList;
  readonly depths: IntList;
  readonly forgotten: IntList;
  private readonly rows: RowTable;
  private readonly clusters: IntList;
  /** By cluster: its latest visit. By visit: the one before it to the same cluster. */
  private readonly latest: IntList;
  private readonly earlier: IntList;
  private readonly marks: IntList;

  constructor(width: number, memory: Memory) {
    this.rows = new RowTable(width, memory);
    this.parents = new IntList(memory);
    this.depths = new IntList(memory);
    this.forgotten = new IntList(memory);
    this.clusters = new IntList(memory);
    this.latest = new IntList(memory);
    this.earlier = new IntList(memory);
    this.marks = new IntList(memory);
  }

  /** The number of clusters. */
  get size(): number {
    return this.rows.size;
  }

  /** The new visit's number, or `NONE` if an earlier one subsumes it. */
  add(row: Int32Array, parent: number, depth: number, forgotten: number): number {
    const cluster = this.rows.intern(row);
    const latest = cluster < this.latest.length ? this.latest.get(cluster) : NONE;
    for (let visit = latest; visit !== NONE; visit = this.earlier.get(visit)) {
      const [itsDepth, itsForgotten] = [this.depths.get(visit), this.forgotten.get(visit)];
      if (itsDepth <= depth && itsForgotten <= forgotten) return NONE;
      if (itsDepth >= depth && itsForgotten >= forgotten) this.marks.set(visit, SUPERSEDED);
    }
    const visit = this.clusters.push(cluster);
    this.parents.push(parent);
    this.depths.push(depth);
    if (forgotten > 0) this.forgotten.set(visit, forgotten);
    this.earlier.push(latest);
    this.latest.set(cluster, visit);
    return visit;
  }

  isSuperseded(visit: number): boolean {
    return this.marks.get(visit) === SUPERSEDED;
  }

  read(visit: number, into: Int32Array): void {
    this.rows.read(this.clusters.get(visit), into);
  }
}
