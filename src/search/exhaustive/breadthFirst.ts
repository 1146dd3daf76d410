import type { Bounds } from "../bounds";
import type { Event } from "../event";
import { Machine } from "../machine";
import type { Question } from "../question";
import { type Renaming, renamedEvent, renamedId } from "../renaming";
import { at, IntList, intAt, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { RowTable } from "../tables/rowTable";
import { EMPTY } from "../tables/sequences";
import { Target } from "../target";
import { Endings } from "./endings";
import { type Reach, Reaches, type Stop, type Stride } from "./reaches";
import { Representatives } from "./representatives";
import { IDENTITY, symmetriesOf } from "./symmetries";

/** Visits every cluster within some bounds, in the order of the fewest steps that lead to it. */
export class BreadthFirst {
  /** The level being visited. */
  depth = 0;
  /** Only runs of fewer steps are looked for. It falls as runs are found, here or elsewhere. */
  limit = Number.POSITIVE_INFINITY;

  private readonly machine: Machine;
  private readonly target: Target;
  private readonly symmetries: readonly Renaming[];
  private readonly representatives: Representatives;
  private readonly reaches: Reaches;
  private readonly endings: Endings;
  private readonly room: number;
  private readonly clusters: RowTable;
  private readonly depths: IntList;
  private readonly parents: IntList;
  /** By set of messages: the target's reading of it, plus one. */
  private readonly readings: IntList;
  /** By depth: the clusters to visit. A stride has several steps, so there is more than a next level. */
  private readonly levels: (IntList | undefined)[] = [];
  private position = 0;
  private found: { readonly cluster: number; readonly stops: readonly Stop[] } | null = null;
  private readonly row: Int32Array;
  private readonly successor: Int32Array;

  constructor(question: Question, bounds: Bounds, memory: Memory, reduces: boolean) {
    const machine = new Machine(question, memory);
    this.machine = machine;
    this.target = new Target(machine);
    this.symmetries = reduces ? symmetriesOf(question, bounds) : [IDENTITY];
    this.representatives = new Representatives(machine, this.symmetries);
    this.reaches = new Reaches(machine, bounds, reduces);
    this.endings = new Endings(machine, this.target);
    this.room = (bounds.maxMessages ?? Number.POSITIVE_INFINITY) - machine.oldMessages;
    this.row = Int32Array.of(...machine.start, EMPTY);
    this.successor = this.row.slice();
    this.clusters = new RowTable(this.row.length, memory);
    this.depths = new IntList(memory);
    this.parents = new IntList(memory);
    this.readings = new IntList(memory);
    this.arrive(NONE, 0);
  }

  get states(): number {
    return this.clusters.size;
  }

  /** No run of fewer steps meets the target. Messages are judged on arrival, a level before the nodes are. */
  get atLeast(): number {
    if (this.depth >= this.levels.length) return this.limit;
    return Math.min(this.limit, this.depth + (this.target.looksAtNodes ? 0 : 1));
  }

  get isDone(): boolean {
    return this.atLeast === this.limit;
  }

  /** Visits some more clusters. */
  advance(count: number): void {
    for (let visited = 0; visited < count && !this.isDone; visited++) {
      const level = this.levels[this.depth];
      if (level && this.position < level.length) {
        const cluster = level.get(this.position++);
        if (this.depths.get(cluster) === this.depth) this.visit(cluster);
      } else {
        this.levels[this.depth++] = undefined;
        this.position = 0;
      }
    }
  }

  /** The run found since the last call, if there is one. */
  takeRun(): Event[] | null {
    if (!this.found) return null;
    const { cluster: last, stops } = this.found;
    this.found = null;
    const path: number[] = [];
    for (let cluster = last; cluster !== NONE; cluster = this.parents.get(cluster)) path.unshift(cluster);
    const ids = this.machine.start.map((node) => this.machine.node(node).localNode);
    const events: Event[] = [];
    // Each stored cluster is a renaming of the one that the run is in; this undoes it.
    let back = IDENTITY;
    for (const cluster of path.slice(1)) {
      const { stride, symmetry } = this.strideTo(cluster);
      const taken = [...this.reaches.eventsTo(stride.from), this.machine.eventOf(stride.from.node, stride.action)];
      events.push(...taken.map((event) => renamedEvent(back, event)));
      back = new Map(ids.map((id) => [renamedId(at(this.symmetries, symmetry), id), renamedId(back, id)]));
    }
    return [...events, ...stops.flatMap((stop) => this.reaches.eventsTo(stop)).map((it) => renamedEvent(back, it))];
  }

  private visit(cluster: number): void {
    const { target, depth } = this;
    const reaches = this.forEachSuccessor(cluster, this.limit - depth - 1, ({ from }) =>
      this.arrive(cluster, depth + from.distance + 1),
    );
    if (!target.looksAtNodes) return;
    const ending = this.endings.shortest(reaches, this.readingOf(this.row), this.limit - depth);
    if (ending) this.find(cluster, depth + ending.length, ending.stops);
  }

  /** Leaves the cluster in `row`, and in turn in `successor` where each stride of at most `maxLength` steps leads. */
  private forEachSuccessor(
    cluster: number,
    maxLength: number,
    visit: (stride: Stride, symmetry: number) => void,
  ): Reach[] {
    const { row, successor, representatives } = this;
    this.clusters.read(cluster, row);
    const messages = representatives.sets.itemsOf(intAt(row, row.length - 1));
    const isFull = messages.length >= this.room;
    const reaches: Reach[] = [];
    for (let slot = 0; slot < row.length - 1; slot++) {
      const node = intAt(row, slot);
      const reach = this.reaches.of(node, messages);
      reaches.push(reach);
      for (const stride of this.reaches.stridesOf(reach)) {
        if (stride.from.distance >= maxLength) break;
        if (isFull && stride.sent !== NONE && !messages.includes(stride.sent)) continue;
        row[slot] = stride.next;
        visit(stride, representatives.write(row, stride.sent, successor));
      }
      row[slot] = node;
    }
    return reaches;
  }

  private arrive(parent: number, depth: number): void {
    if (depth >= this.limit) return;
    const known = this.clusters.size;
    const cluster = this.clusters.intern(this.successor);
    if (cluster < known && this.depths.get(cluster) <= depth) return;
    this.depths.set(cluster, depth);
    this.parents.set(cluster, parent);
    const level = this.levels[depth] ?? new IntList(this.machine.memory);
    this.levels[depth] = level;
    level.push(cluster);
    if (this.target.isMetByMessages(this.readingOf(this.successor))) this.find(cluster, depth, []);
  }

  private find(cluster: number, length: number, stops: readonly Stop[]): void {
    this.limit = length;
    this.found = { cluster, stops };
  }

  private readingOf(row: Int32Array): number {
    const set = intAt(row, row.length - 1);
    if (this.readings.get(set) === 0) {
      const messages = this.representatives.sets.itemsOf(set);
      this.readings.set(set, 1 + messages.reduce((reading, message) => this.target.read(reading, message), EMPTY));
    }
    return this.readings.get(set) - 1;
  }

  /** Only the parent is stored, so the stride is looked for again. */
  private strideTo(cluster: number): { stride: Stride; symmetry: number } {
    const parent = this.parents.get(cluster);
    const distance = this.depths.get(cluster) - this.depths.get(parent) - 1;
    const wanted = this.row.slice();
    this.clusters.read(cluster, wanted);
    const matches: { stride: Stride; symmetry: number }[] = [];
    this.forEachSuccessor(parent, distance + 1, (stride, symmetry) => {
      if (stride.from.distance === distance && this.successor.every((cell, column) => cell === wanted[column])) {
        matches.push({ stride, symmetry });
      }
    });
    return at(matches, 0);
  }
}
