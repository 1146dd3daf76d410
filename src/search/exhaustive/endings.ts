import type { Machine } from "../machine";
import { at } from "../tables/intList";
import type { Target } from "../target";
import type { Reach, Stop } from "./reaches";

/** Where each node's last silent steps lead, and how many there are in all. */
interface Ending {
  readonly stops: readonly Stop[];
  readonly length: number;
}

/** A run may end in silent steps, such as the vote that elects a second leader. This finds the fewest that do. */
export class Endings {
  private readonly byReach = new Map<Reach, readonly Stop[]>();
  private readonly nodes: Int32Array;

  constructor(
    private readonly machine: Machine,
    private readonly target: Target,
  ) {
    this.nodes = new Int32Array(machine.start.length);
  }

  /** Null when no ending of fewer than `limit` steps meets the target. */
  shortest(reaches: readonly Reach[], reading: number, limit: number): Ending | null {
    const options = reaches.map((reach) => this.distinctStops(reach, reading));
    const stops: Stop[] = [];
    let best: Ending | null = null;
    const choose = (slot: number, length: number): void => {
      if (length >= (best?.length ?? limit)) return;
      if (slot === options.length) {
        if (this.target.isMet(this.nodes, reading)) best = { stops: [...stops], length };
        return;
      }
      for (const stop of at(options, slot)) {
        stops[slot] = stop;
        this.nodes[slot] = stop.node;
        choose(slot + 1, length + stop.distance);
      }
    };
    choose(0, 0);
    return best;
  }

  /** The nearest of each group of stops that the target cannot tell apart. */
  private distinctStops(reach: Reach, reading: number): readonly Stop[] {
    const known = this.byReach.get(reach);
    if (known) return known;
    const { machine, target } = this;
    const nearest = new Map<string, Stop>();
    for (const stop of reach.stops) {
      const { electionWon, currentTerm } = machine.node(stop.node);
      const view = `${target.metAt(stop.node, reading)} ${electionWon && currentTerm}`;
      if (!nearest.has(view)) nearest.set(view, stop);
    }
    const stops = [...nearest.values()];
    if (!target.readsAtNodes) this.byReach.set(reach, stops);
    return stops;
  }
}
