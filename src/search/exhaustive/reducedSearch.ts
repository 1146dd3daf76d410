import type { Bounds } from "../bounds";
import type { Event } from "../event";
import type { Question } from "../question";
import { Memory } from "../tables/memory";
import { Target } from "../target";
import { TransitionCache } from "../transitionCache";
import { BreadthFirst, type ExhaustiveSearch } from "./breadthFirst";
import { type Quotient, quotientOf } from "./quotient";

/**
 * The pairs of a node state and a message that are worth trying, once the search has stored so many clusters. The first
 * thousands count for more, since a search that gets that far is likely to be long. `maxMessages` keeps it short.
 */
function affordablePairs(clusters: number, { maxMessages }: Bounds): number {
  if (maxMessages === undefined) return 30_000 + 20 * clusters + 150 * Math.min(clusters, 5000);
  return 30_000 + 2 * clusters + 150 * Math.min(clusters, 1500);
}

const WORK_PER_SLICE = 3000;

/**
 * Breadth-first search with every reduction. The quotient can cost more than the search that it would shorten, so it
 * is built only while the search has done work of its size. Once it is there, the search begins again with it.
 */
export class ReducedSearch implements ExhaustiveSearch {
  private search: BreadthFirst;
  private minimizing: { readonly tables: TransitionCache; readonly work: Generator<number, Quotient> } | null;
  /** What the search had shown before it began again. */
  private shown = 0;

  constructor(
    private readonly question: Question,
    private readonly bounds: Bounds,
    private readonly bytes: number,
  ) {
    this.search = new BreadthFirst(question, bounds, new Memory(bytes), true);
    const tables = new TransitionCache(question, new Memory(bytes));
    this.minimizing = { tables, work: quotientOf(tables, new Target(tables), bounds) };
  }

  get limit(): number {
    return this.search.limit;
  }

  set limit(limit: number) {
    this.search.limit = limit;
  }

  get depth(): number {
    return this.search.depth;
  }

  get states(): number {
    return this.search.states;
  }

  get atLeast(): number {
    return Math.min(this.limit, Math.max(this.shown, this.search.atLeast));
  }

  get isDone(): boolean {
    return this.atLeast === this.limit;
  }

  takeRun(): Event[] | null {
    return this.search.takeRun();
  }

  advance(count: number): void {
    if (!this.minimize()) this.search.advance(count);
  }

  /** False if it is the search's turn. */
  private minimize(): boolean {
    if (!this.minimizing) return false;
    const { tables, work } = this.minimizing;
    const { nodes, messages, memory } = tables;
    if (nodes.length * messages.items.length > affordablePairs(this.states, this.bounds)) return false;
    for (let done = 0; done < WORK_PER_SLICE; ) {
      const step = work.next();
      if (step.done) {
        const { limit, atLeast } = this;
        this.search = new BreadthFirst(this.question, this.bounds, memory, true, step.value);
        this.limit = limit;
        this.shown = atLeast;
        this.minimizing = null;
        return true;
      }
      done += step.value;
    }
    if (memory.bytes > this.bytes / 4) this.minimizing = null;
    return true;
  }
}
