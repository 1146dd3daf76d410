import type { Bounds } from "../bounds";
import type { Event } from "../event";
import type { Question } from "../question";
import { type Renaming, renamedAction, renamedId } from "../renaming";
import { at, IntList, intAt, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { EMPTY } from "../tables/sequences";
import { Target } from "../target";
import { TransitionCache } from "../transitionCache";
import { Canonicalizer } from "./canonicalizer";
import { DeadMessages } from "./deadMessages";
import { type LocalClosure, LocalClosures, type LocalState, type MacroStep } from "./localClosures";
import { eventsOf, type Move } from "./moves";
import type { Quotient } from "./quotient";
import { SilentSuffixes } from "./silentSuffixes";
import { IDENTITY, symmetriesOf } from "./symmetries";
import { Visited } from "./visited";

export interface ExhaustiveSearch {
  /** Only runs of fewer steps are looked for. It falls as runs are found, here or elsewhere. */
  limit: number;
  /** The level being visited. */
  readonly depth: number;
  readonly states: number;
  /** No run of fewer steps meets the target. */
  readonly atLeast: number;
  readonly isDone: boolean;
  /** Visits some more clusters. */
  advance(count: number): void;
  /** The run found since the last call, if there is one. */
  takeRun(): Event[] | null;
}

/**
 * Explicit-state model checking by uniform-cost search: breadth-first, where a macro step costs its number of steps.
 * Invariant: no run within the bounds meets the target in fewer than `atLeast` steps.
 */
export class BreadthFirst implements ExhaustiveSearch {
  depth = 0;
  limit = Number.POSITIVE_INFINITY;

  private readonly transitions: TransitionCache;
  private readonly target: Target;
  private readonly symmetries: readonly Renaming[];
  private readonly canonicalizer: Canonicalizer;
  private readonly closures: LocalClosures;
  private readonly suffixes: SilentSuffixes;
  private readonly room: number;
  private readonly dead: DeadMessages | null;
  private readonly visited: Visited;
  /** By set of messages: the target's history of it, plus one. */
  private readonly histories: IntList;
  /** By depth: the clusters to visit. A macro step has several steps, so there is more than a next level. */
  private readonly levels: (IntList | undefined)[] = [];
  private position = 0;
  private found: { readonly cluster: number; readonly states: readonly LocalState[] } | null = null;
  private readonly row: Int32Array;
  private readonly successor: Int32Array;

  constructor(question: Question, bounds: Bounds, memory: Memory, reduces: boolean, quotient?: Quotient) {
    const transitions = quotient?.transitions ?? new TransitionCache(question, memory);
    this.transitions = transitions;
    this.target = quotient?.target ?? new Target(transitions);
    this.symmetries = reduces ? symmetriesOf(question, bounds) : [IDENTITY];
    this.canonicalizer = new Canonicalizer(transitions, this.symmetries);
    this.closures = new LocalClosures(transitions, bounds, reduces);
    this.suffixes = new SilentSuffixes(transitions, this.target);
    this.room = (bounds.maxMessages ?? Number.POSITIVE_INFINITY) - transitions.oldMessages;
    this.row = Int32Array.of(...transitions.start, EMPTY);
    this.successor = this.row.slice();
    this.dead = quotient ? new DeadMessages(quotient, this.canonicalizer.sets) : null;
    this.visited = new Visited(this.row.length, memory);
    this.histories = new IntList(memory);
    this.arrive(NONE, 0, 0);
  }

  get states(): number {
    return this.visited.size;
  }

  /** Messages are judged on arrival, a level before the nodes are. */
  get atLeast(): number {
    if (this.depth >= this.levels.length) return this.limit;
    return Math.min(this.limit, this.depth + (this.target.looksAtNodes ? 0 : 1));
  }

  get isDone(): boolean {
    return this.atLeast === this.limit;
  }

  advance(count: number): void {
    const { meter } = this.transitions.question;
    meter.beginSlice();
    for (let visited = 0; visited < count && !this.isDone && !meter.isSliceOver; visited++) {
      const level = this.levels[this.depth];
      if (level && this.position < level.length) {
        const cluster = level.get(this.position++);
        if (!this.visited.isSuperseded(cluster)) this.visit(cluster);
      } else {
        this.levels[this.depth++] = undefined;
        this.position = 0;
      }
    }
  }

  takeRun(): Event[] | null {
    if (!this.found) return null;
    const { cluster: last, states } = this.found;
    this.found = null;
    const path: number[] = [];
    for (let cluster = last; cluster !== NONE; cluster = this.visited.parents.get(cluster)) path.unshift(cluster);
    const ids = this.transitions.start.map((node) => this.transitions.node(node).localNode);
    const moves: Move[] = [];
    // Each stored cluster is a renaming of the one that the run is in; this undoes it.
    let back = IDENTITY;
    const take = ({ from, action }: Pick<MacroStep, "from" | "action">): void => {
      const node = renamedId(back, this.transitions.node(from.node).localNode);
      moves.push({ node, action: renamedAction(back, this.transitions.actions.get(action)) });
    };
    for (const cluster of path.slice(1)) {
      const { step, symmetry } = this.macroStepTo(cluster);
      for (const taken of [...this.closures.stepsTo(step.from), step]) take(taken);
      back = new Map(ids.map((id) => [renamedId(at(this.symmetries, symmetry), id), renamedId(back, id)]));
    }
    for (const taken of states.flatMap((state) => this.closures.stepsTo(state))) take(taken);
    return eventsOf(this.transitions.question, moves);
  }

  private visit(cluster: number): void {
    const { target, depth } = this;
    const closures = this.forEachSuccessor(cluster, this.limit - depth - 1, ({ from }, _, forgotten) =>
      this.arrive(cluster, depth + from.distance + 1, forgotten),
    );
    if (!target.looksAtNodes) return;
    const suffix = this.suffixes.shortest(closures, this.historyOf(this.row), this.limit - depth);
    if (suffix) this.find(cluster, depth + suffix.length, suffix.states);
  }

  /** Leaves the cluster in `row`, and in turn in `successor` where each macro step of at most `maxLength` steps leads. */
  private forEachSuccessor(
    cluster: number,
    maxLength: number,
    visit: (step: MacroStep, symmetry: number, forgotten: number) => void,
  ): LocalClosure[] {
    const { row, successor, canonicalizer, dead } = this;
    this.visited.read(cluster, row);
    const set = intAt(row, row.length - 1);
    const messages = canonicalizer.sets.itemsOf(set);
    const forgotten = this.visited.forgotten.get(cluster);
    const isFull = messages.length + forgotten >= this.room;
    const closures: LocalClosure[] = [];
    for (let slot = 0; slot < row.length - 1; slot++) {
      const node = intAt(row, slot);
      const closure = this.closures.of(node, messages);
      closures.push(closure);
      for (const step of this.closures.macroStepsOf(closure)) {
        if (step.from.distance >= maxLength) break;
        if (isFull && step.sent !== NONE && !messages.includes(step.sent)) continue;
        row[slot] = step.next;
        dead?.prune(row, messages, step.sent);
        const symmetry = canonicalizer.write(row, dead?.set ?? set, dead?.sent ?? step.sent, successor);
        visit(step, symmetry, dead && Number.isFinite(this.room) ? forgotten + dead.forgotten : 0);
      }
      row[slot] = node;
    }
    return closures;
  }

  private arrive(parent: number, depth: number, forgotten: number): void {
    const cluster = depth < this.limit ? this.visited.add(this.successor, parent, depth, forgotten) : NONE;
    if (cluster === NONE) return;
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
    const parent = this.visited.parents.get(cluster);
    const distance = this.visited.depths.get(cluster) - this.visited.depths.get(parent) - 1;
    const wanted = this.row.slice();
    this.visited.read(cluster, wanted);
    const matches: { step: MacroStep; symmetry: number }[] = [];
    this.forEachSuccessor(parent, distance + 1, (step, symmetry, forgotten) => {
      const isAsFar = step.from.distance === distance && forgotten === this.visited.forgotten.get(cluster);
      if (isAsFar && this.successor.every((cell, column) => cell === wanted[column])) {
        matches.push({ step, symmetry });
      }
    });
    return at(matches, 0);
  }
}
