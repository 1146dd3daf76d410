import type { Machine } from "../machine";
import { at } from "../tables/intList";
import type { Target } from "../target";
import type { LocalClosure, LocalState } from "./localClosures";

/** Where each node's last silent steps lead, and how many there are in all. */
interface Suffix {
  readonly states: readonly LocalState[];
  readonly length: number;
}

/** A run may end in silent steps, such as the vote that elects a second leader. This finds the fewest that do. */
export class SilentSuffixes {
  private readonly byClosure = new Map<LocalClosure, readonly LocalState[]>();
  private readonly nodes: Int32Array;

  constructor(
    private readonly machine: Machine,
    private readonly target: Target,
  ) {
    this.nodes = new Int32Array(machine.start.length);
  }

  /** Null when no ending of fewer than `limit` steps meets the target. */
  shortest(closures: readonly LocalClosure[], reading: number, limit: number): Suffix | null {
    const options = closures.map((closure) => this.distinctStates(closure, reading));
    const states: LocalState[] = [];
    let best: Suffix | null = null;
    const choose = (slot: number, length: number): void => {
      if (length >= (best?.length ?? limit)) return;
      if (slot === options.length) {
        if (this.target.isMet(this.nodes, reading)) best = { states: [...states], length };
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

  /** The nearest of each group of stops that the target cannot tell apart. */
  private distinctStates(closure: LocalClosure, reading: number): readonly LocalState[] {
    const known = this.byClosure.get(closure);
    if (known) return known;
    const { machine, target } = this;
    const nearest = new Map<string, LocalState>();
    for (const state of closure.states) {
      const { electionWon, currentTerm } = machine.node(state.node);
      const view = `${target.metAt(state.node, reading)} ${electionWon && currentTerm}`;
      if (!nearest.has(view)) nearest.set(view, state);
    }
    const states = [...nearest.values()];
    if (!target.readsAtNodes) this.byClosure.set(closure, states);
    return states;
  }
}
