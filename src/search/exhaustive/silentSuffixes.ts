import { at } from "../tables/intList";
import type { Target } from "../target";
import type { TransitionCache } from "../transitionCache";
import type { LocalClosure, LocalState } from "./localClosures";

/** Where each node's last silent steps lead, and how many there are in all. */
interface Suffix {
  readonly states: readonly LocalState[];
  readonly length: number;
}

/**
 * The visibility condition of partial-order reduction. A run may end in silent steps that the target sees, such as the
 * vote that elects a second leader. Invariant: every combination of the nodes' local states is tried, or one that is no
 * further away and that the target cannot tell from it.
 */
export class SilentSuffixes {
  private readonly byClosure = new Map<LocalClosure, readonly LocalState[]>();
  private readonly nodes: Int32Array;

  constructor(
    transitions: TransitionCache,
    private readonly target: Target,
  ) {
    this.nodes = new Int32Array(transitions.start.length);
  }

  /** Null when no suffix of fewer than `limit` steps meets the target. */
  shortest(closures: readonly LocalClosure[], history: number, limit: number): Suffix | null {
    const options = closures.map((closure) => this.distinctStates(closure, history));
    const states: LocalState[] = [];
    let best: Suffix | null = null;
    const choose = (slot: number, length: number): void => {
      if (length >= (best?.length ?? limit)) return;
      if (slot === options.length) {
        if (this.target.isMet(this.nodes, history)) best = { states: [...states], length };
        return;
      }
      for (const state of at(options, slot)) {
        states[slot] = state;
        this.nodes[slot] = state.node;
        choose(slot + 1, length + state.distance);
      }
    };
    choose(0, 0);
    return best;
  }

  /** The nearest of each class of states that the target cannot tell apart. */
  private distinctStates(closure: LocalClosure, history: number): readonly LocalState[] {
    const known = this.byClosure.get(closure);
    if (known) return known;
    const { target } = this;
    const nearest = new Map<number, LocalState>();
    for (const state of closure.states) {
      const key = target.classOf(state.node, history);
      if (!nearest.has(key)) nearest.set(key, state);
    }
    const states = [...nearest.values()];
    if (!target.nodesReadMessages) this.byClosure.set(closure, states);
    return states;
  }
}
