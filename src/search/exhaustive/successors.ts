import { termOf } from "../../model/messages";
import type { Bounds } from "../bounds";
import { at, intAt, NONE } from "../tables/intList";
import { EMPTY } from "../tables/sequences";
import type { Target } from "../target";
import type { TransitionCache } from "../transitionCache";
import type { Canonicalizer } from "./canonicalizer";
import type { DeadMessages } from "./deadMessages";
import type { LocalClosure, LocalClosures, LocalState, MacroStep } from "./localClosures";
import { TermEnds } from "./termEnds";
import type { ValueOrder } from "./valueSymmetry";

/** Each is null where it is not used. */
interface Reductions {
  readonly terms: readonly number[] | null;
  readonly dead: DeadMessages | null;
  readonly valueOrder: ValueOrder | null;
}

/** Told of each successor: the steps to it, the symmetry that renamed it, and the messages forgotten so far. */
type Visitor = (length: number, symmetry: number, forgotten: number) => void;

/**
 * The clusters that follow one. A cluster is a row: each node's state, the set of messages, and the number of terms that
 * are over. With `terms`, only messages of the first that is not are sent and handled, and its end is a successor too.
 */
export class Successors {
  readonly row: Int32Array;
  readonly successor: Int32Array;
  /** Each node's, in `row`. */
  readonly closuresInRow: LocalClosure[] = [];
  /** What leads to `successor`: a macro step, or else each node's last silent steps of a term. */
  step: MacroStep | null = null;
  readonly endings: LocalState[] = [];

  private readonly width: number;
  private readonly room: number;
  private readonly isCounted: boolean;
  private readonly termEnds: readonly TermEnds[];
  private readonly ended: Int32Array;

  constructor(
    private readonly transitions: TransitionCache,
    private readonly target: Target,
    private readonly closures: LocalClosures,
    private readonly canonicalizer: Canonicalizer,
    bounds: Bounds,
    private readonly reductions: Reductions,
  ) {
    const { terms } = reductions;
    this.width = transitions.start.length;
    this.room = (bounds.maxMessages ?? Number.POSITIVE_INFINITY) - transitions.oldMessages;
    this.isCounted = bounds.maxMessages !== undefined;
    this.row = Int32Array.of(...transitions.start, EMPTY, 0);
    this.successor = this.row.slice();
    this.ended = this.row.slice();
    this.termEnds = terms?.slice(0, -1).map((term) => new TermEnds(transitions, closures, target, term)) ?? [];
  }

  /** Leaves in `successor`, in turn, each cluster that is at most `maxLength` steps from the one in `row`. */
  forEach(forgotten: number, maxLength: number, visit: Visitor): void {
    const { row, successor, canonicalizer, width, transitions } = this;
    const { terms, dead, valueOrder } = this.reductions;
    const set = intAt(row, width);
    const termsOver = intAt(row, width + 1);
    const term = terms?.[termsOver];
    const messages = canonicalizer.sets.itemsOf(set);
    const deliverable =
      termsOver === 0 ? messages : messages.filter((it) => termOf(transitions.messages.get(it)) === term);
    const isFull = messages.length + forgotten >= this.room;
    successor[width + 1] = termsOver;
    for (let slot = 0; slot < width; slot++) {
      const node = intAt(row, slot);
      const closure = this.closures.of(node, deliverable);
      this.closuresInRow[slot] = closure;
      for (const step of this.closures.macroStepsOf(closure)) {
        if (step.from.distance >= maxLength) break;
        if (term !== undefined && transitions.node(step.next).currentTerm !== term) continue;
        if (isFull && step.sent !== NONE && !messages.includes(step.sent)) continue;
        if (valueOrder && !valueOrder.allows(step.sent, messages)) continue;
        row[slot] = step.next;
        dead?.prune(row, messages, step.sent);
        const symmetry = canonicalizer.write(row, dead?.set ?? set, dead?.sent ?? step.sent, successor);
        this.step = step;
        visit(step.from.distance + 1, symmetry, dead && this.isCounted ? forgotten + dead.forgotten : forgotten);
      }
      row[slot] = node;
    }
    const ends = this.termEnds[termsOver];
    if (!ends || isFull) return;
    const kept = messages.filter((message) => this.target.reads(transitions.messages.get(message).kind));
    const keptSet = canonicalizer.sets.intern(kept);
    const forgottenAfter = this.isCounted ? forgotten + messages.length - kept.length : 0;
    successor[width + 1] = termsOver + 1;
    this.step = null;
    this.endTerm(ends, 0, 0, maxLength, (length) =>
      visit(length, canonicalizer.write(this.ended, keptSet, NONE, successor), forgottenAfter),
    );
  }

  private endTerm(
    ends: TermEnds,
    slot: number,
    length: number,
    maxLength: number,
    visit: (length: number) => void,
  ): void {
    if (slot === this.width) {
      visit(length);
      return;
    }
    for (const { state, node } of ends.of(at(this.closuresInRow, slot))) {
      if (length + state.distance > maxLength) break;
      this.endings[slot] = state;
      this.ended[slot] = node;
      this.endTerm(ends, slot + 1, length + state.distance, maxLength, visit);
    }
  }
}
