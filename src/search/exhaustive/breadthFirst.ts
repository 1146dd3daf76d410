import type { Bounds } from "../bounds";
import type { Event } from "../event";
import type { Question } from "../question";
import { type Renaming, renamedEvent, renamedId } from "../renaming";
import { at, IntList, intAt, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { RowTable } from "../tables/rowTable";
import { EMPTY } from "../tables/sequences";
import { Target } from "../target";
import { TransitionCache } from "../transitionCache";
import { Canonicalizer } from "./canonicalizer";
import { type LocalClosure, LocalClosures, type LocalState, type MacroStep } from "./localClosures";
import { SilentSuffixes } from "./silentSuffixes";
import { IDENTITY, symmetriesOf } from "./symmetries";

/**
 * Explicit-state model checking by uniform-cost search: breadth-first, where a macro step costs its number of steps.
 * Invariant: no run within the bounds meets the target in fewer than `atLeast` steps.
 */
export class BreadthFirst {
  /** The level being visited. */
  depth = 0;
  /** Only runs of fewer steps are looked for. It falls as runs are found, here or elsewhere. */
  limit = Number.POSITIVE_INFINITY;

  private readonly transitions: TransitionCache;
  private readonly target: Target;
  private readonly symmetries: readonly Renaming[];
  private readonly canonicalizer: Canonicalizer;
  private readonly closures: LocalClosures;
  private readonly suffixes: SilentSuffixes;
  private readonly room: number;
  private readonly clusters: RowTable;
  private readonly depths: IntList;
  private readonly parents: IntList;
  /** By set of messages: the target's history of it, plus one. */
  private readonly histories: IntList;
  /** By depth: the clusters to visit. A macro step has several steps, so there is more than a next level. */
  private readonly levels: (IntList | undefined)[] = [];
  private position = 0;
  private found: { readonly cluster: number; readonly states: readonly LocalState[] } | null = null;
  private readonly row: Int32Array;
  private readonly successor: Int32Array;

  constructor(question: Question, bounds: Bounds, memory: Memory, reduces: boolean) {
    const transitions = new TransitionCache(question, memory);
    this.transitions = transitions;
    this.target = new Target(transitions);
    this.symmetries = reduces ? symmetriesOf(question, bounds) : [IDENTITY];
    this.canonicalizer = new Canonicalizer(transitions, this.symmetries);
    this.closures = new LocalClosures(transitions, bounds, reduces);
    this.suffixes = new SilentSuffixes(transitions, this.target);
    this.room = (bounds.maxMessages ?? Number.POSITIVE_INFINITY) - transitions.oldMessages;
    this.row = Int32Array.of(...transitions.start, EMPTY);
    this.successor = this.row.slice();
    this.clusters = new RowTable(this.row.length, memory);
    this.depths = new IntList(memory);
    this.parents = new IntList(memory);
    this.histories = new IntList(memory);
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
    const { meter } = this.transitions.question;
    meter.beginSlice();
    for (let visited = 0; visited < count && !this.isDone && !meter.isSliceOver; visited++) {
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
    const { cluster: last, states } = this.found;
    this.found = null;
    const path: number[] = [];
    for (let cluster = last; cluster !== NONE; cluster = this.parents.get(cluster)) path.unshift(cluster);
    const ids = this.transitions.start.map((node) => this.transitions.node(node).localNode);
    const events: Event[] = [];
    // Each stored cluster is a renaming of the one that the run is in; this undoes it.
    let back = IDENTITY;
    for (const cluster of path.slice(1)) {
      const { step, symmetry } = this.macroStepTo(cluster);
      const taken = [...this.closures.eventsTo(step.from), this.transitions.eventOf(step.from.node, step.action)];
      events.push(...taken.map((event) => renamedEvent(back, event)));
      back = new Map(ids.map((id) => [renamedId(at(this.symmetries, symmetry), id), renamedId(back, id)]));
    }
    return [...events, ...states.flatMap((state) => this.closures.eventsTo(state)).map((it) => renamedEvent(back, it))];
  }

  private visit(cluster: number): void {
    const { target, depth } = this;
    const closures = this.forEachSuccessor(cluster, this.limit - depth - 1, ({ from }) =>
      this.arrive(cluster, depth + from.distance + 1),
    );
    if (!target.looksAtNodes) return;
    const suffix = this.suffixes.shortest(closures, this.historyOf(this.row), this.limit - depth);
    if (suffix) this.find(cluster, depth + suffix.length, suffix.states);
  }

  /** Leaves the cluster in `row`, and in turn in `successor` where each macro step of at most `maxLength` steps leads. */
  private forEachSuccessor(
    cluster: number,
    maxLength: number,
    visit: (step: MacroStep, symmetry: number) => void,
  ): LocalClosure[] {
    const { row, successor, canonicalizer } = this;
    this.clusters.read(cluster, row);
    const messages = canonicalizer.sets.itemsOf(intAt(row, row.length - 1));
    const isFull = messages.length >= this.room;
    const closures: LocalClosure[] = [];
    for (let slot = 0; slot < row.length - 1; slot++) {
      const node = intAt(row, slot);
      const closure = this.closures.of(node, messages);
      closures.push(closure);
      for (const step of this.closures.macroStepsOf(closure)) {
        if (step.from.distance >= maxLength) break;
        if (isFull && step.sent !== NONE && !messages.includes(step.sent)) continue;
        row[slot] = step.next;
        visit(step, canonicalizer.write(row, step.sent, successor));
      }
      row[slot] = node;
    }
    return closures;
  }

  private arrive(parent: number, depth: number): void {
    if (depth >= this.limit) return;
    const known = this.clusters.size;
    const cluster = this.clusters.intern(this.successor);
    if (cluster < known && this.depths.get(cluster) <= depth) return;
    this.depths.set(cluster, depth);
    this.parents.set(cluster, parent);
    const level = this.levels[depth] ?? new IntList(this.transitions.memory);
    this.levels[depth] = level;
    level.push(cluster);
    if (this.target.isMetByMessages(this.historyOf(this.successor))) this.find(cluster, depth, []);
  }

  private find(cluster: number, length: number, states: readonly LocalState[]): void {
    this.limit = length;
    this.found = { cluster, states };
  }

  private historyOf(row: Int32Array): number {
    const set = intAt(row, row.length - 1);
    if (this.histories.get(set) === 0) {
      const messages = this.canonicalizer.sets.itemsOf(set);
      this.histories.set(
        set,
        1 + messages.reduce((history, message) => this.target.afterSending(history, message), EMPTY),
      );
    }
    return this.histories.get(set) - 1;
  }

  /** Only the parent is stored, so the macro step is looked for again. */
  private macroStepTo(cluster: number): { step: MacroStep; symmetry: number } {
    const parent = this.parents.get(cluster);
    const distance = this.depths.get(cluster) - this.depths.get(parent) - 1;
    const wanted = this.row.slice();
    this.clusters.read(cluster, wanted);
    const matches: { step: MacroStep; symmetry: number }[] = [];
    this.forEachSuccessor(parent, distance + 1, (step, symmetry) => {
      if (step.from.distance === distance && this.successor.every((cell, column) => cell === wanted[column])) {
        matches.push({ step, symmetry });
      }
    });
    return at(matches, 0);
  }
}
