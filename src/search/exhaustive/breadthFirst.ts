import type { Bounds } from "../bounds";
import type { Event } from "../event";
import type { Question } from "../question";
import { IDENTITY, type Renaming, renamedAction, renamedId } from "../renaming";
import { at, IntList, intAt, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { EMPTY } from "../tables/sequences";
import { Target } from "../target";
import { TransitionCache } from "../transitionCache";
import { Canonicalizer } from "./canonicalizer";
import { checkWithinTerm } from "./communicationClosure";
import { DeadMessages } from "./deadMessages";
import { LocalClosures, type LocalState, type LocalStep } from "./localClosures";
import { eventsOf, type Move } from "./moves";
import type { Quotient } from "./quotient";
import { SilentSuffixes } from "./silentSuffixes";
import { Successors } from "./successors";
import { symmetriesOf } from "./symmetries";
import { areValuesAlike, ValueOrder } from "./valueSymmetry";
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

/** What lets a search forget messages: the terms that it may take in turn, or else the quotient. */
interface Forgetting {
  readonly terms?: readonly number[];
  readonly quotient?: Quotient;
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
  private readonly successors: Successors;
  private readonly visited: Visited;
  /** By set of messages: the target's history of it, plus one. */
  private readonly histories: IntList;
  /** By depth: the visits to expand. A macro step has several steps, so there is more than a next level. */
  private readonly levels: (IntList | undefined)[] = [];
  private position = 0;
  private found: { readonly visit: number; readonly states: readonly LocalState[] } | null = null;

  constructor(question: Question, bounds: Bounds, memory: Memory, reduces: boolean, forgetting: Forgetting = {}) {
    const { quotient, terms = null } = forgetting;
    const transitions = quotient?.transitions ?? new TransitionCache(question, memory);
    this.transitions = transitions;
    this.target = quotient?.target ?? new Target(transitions);
    this.symmetries = reduces ? symmetriesOf(question, bounds) : [IDENTITY];
    this.canonicalizer = new Canonicalizer(transitions, this.symmetries);
    this.closures = new LocalClosures(transitions, bounds, reduces);
    this.suffixes = new SilentSuffixes(transitions, this.target);
    if (terms) transitions.onStep = (from, next, sent) => checkWithinTerm(transitions, from, next, sent);
    const dead = quotient ? new DeadMessages(quotient, this.canonicalizer.sets) : null;
    const keepsPublications = !dead || this.target.reads("publishRequest");
    const isOrdered = reduces && keepsPublications && areValuesAlike(question);
    const reductions = { terms, dead, valueOrder: isOrdered ? new ValueOrder(transitions, bounds.values) : null };
    this.successors = new Successors(transitions, this.target, this.closures, this.canonicalizer, bounds, reductions);
    this.visited = new Visited(this.successors.row.length, memory);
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
        const visit = level.get(this.position++);
        if (!this.visited.isSuperseded(visit)) this.expand(visit);
      } else {
        this.levels[this.depth++] = undefined;
        this.position = 0;
      }
    }
  }

  takeRun(): Event[] | null {
    if (!this.found) return null;
    const { visit: last, states } = this.found;
    this.found = null;
    const path: number[] = [];
    for (let visit = last; visit !== NONE; visit = this.visited.parents.get(visit)) path.unshift(visit);
    const ids = this.transitions.start.map((node) => this.transitions.node(node).localNode);
    const moves: Move[] = [];
    // Each stored cluster is a renaming of the one that the run is in; this undoes it.
    let back = IDENTITY;
    const take = ({ from, action }: LocalStep): void => {
      const node = renamedId(back, this.transitions.node(from.node).localNode);
      moves.push({ node, action: renamedAction(back, this.transitions.actions.get(action)) });
    };
    for (const visit of path.slice(1)) {
      const { steps, symmetry } = this.stepsTo(visit);
      for (const taken of steps) take(taken);
      back = new Map(ids.map((id) => [renamedId(at(this.symmetries, symmetry), id), renamedId(back, id)]));
    }
    for (const taken of states.flatMap((state) => this.closures.stepsTo(state))) take(taken);
    return eventsOf(this.transitions.question, moves);
  }

  private expand(visit: number): void {
    const { target, depth, successors, visited } = this;
    visited.read(visit, successors.row);
    successors.forEach(visited.forgotten.get(visit), this.limit - depth - 1, (length, _, forgotten) =>
      this.arrive(visit, depth + length, forgotten),
    );
    if (!target.looksAtNodes) return;
    const suffix = this.suffixes.shortest(successors.closuresInRow, this.historyOf(successors.row), this.limit - depth);
    if (suffix) this.find(visit, depth + suffix.length, suffix.states);
  }

  private arrive(parent: number, depth: number, forgotten: number): void {
    const { successor } = this.successors;
    const visit = depth < this.limit ? this.visited.add(successor, parent, depth, forgotten) : NONE;
    if (visit === NONE) return;
    const level = this.levels[depth] ?? new IntList(this.transitions.memory);
    this.levels[depth] = level;
    level.push(visit);
    if (this.target.isMetByMessages(this.historyOf(successor))) this.find(visit, depth, []);
  }

  private find(visit: number, length: number, states: readonly LocalState[]): void {
    this.limit = length;
    this.found = { visit, states };
  }

  private historyOf(row: Int32Array): number {
    const set = intAt(row, this.transitions.start.length);
    if (this.histories.get(set) === 0) {
      const messages = this.canonicalizer.sets.itemsOf(set);
      this.histories.set(
        set,
        1 + messages.reduce((history, message) => this.target.afterSending(history, message), EMPTY),
      );
    }
    return this.histories.get(set) - 1;
  }

  /** Only the parent is stored, so the steps from it are looked for again. */
  private stepsTo(visit: number): { steps: readonly LocalStep[]; symmetry: number } {
    const { visited, successors, closures } = this;
    const parent = visited.parents.get(visit);
    const distance = visited.depths.get(visit) - visited.depths.get(parent);
    const wanted = successors.row.slice();
    visited.read(visit, wanted);
    visited.read(parent, successors.row);
    const matches: { steps: readonly LocalStep[]; symmetry: number }[] = [];
    successors.forEach(visited.forgotten.get(parent), distance, (length, symmetry, forgotten) => {
      const { successor, step, endings } = successors;
      if (length !== distance || forgotten !== visited.forgotten.get(visit)) return;
      if (successor.some((cell, column) => cell !== wanted[column])) return;
      const steps = step ? [...closures.stepsTo(step.from), step] : endings.flatMap((state) => closures.stepsTo(state));
      matches.push({ steps, symmetry });
    });
    return at(matches, 0);
  }
}
