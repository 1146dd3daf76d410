import { at, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { PairMemo } from "../tables/pairMemo";
import type { Dice } from "./dice";
import { commits, trespasses } from "./traits";
import type { Path, Walk } from "./walk";

interface Landmark {
  path: Path;
  /** How often runs came by, or set out from here. */
  visits: number;
}

/** One short run to each sort of step seen so far. Setting out from the rare ones leads to where chance seldom goes. */
export class Landmarks {
  private readonly known: PairMemo;
  private readonly all: Landmark[] = [];
  private readonly pastMissingRule: Landmark[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly dice: Dice,
  ) {
    this.known = new PairMemo(memory);
  }

  /** Notes the steps of a walk from `from` on, each in the light of what the run had done before. */
  note({ moves, traits }: Walk, from: number): void {
    let hasTrespassed = false;
    let commitCount = 0;
    for (let index = 0; index < moves.length; index++) {
      const trait = at(traits, index);
      hasTrespassed ||= trespasses(trait);
      if (commits(trait)) commitCount++;
      if (index < from) continue;
      const context = Math.min(commitCount, 2) * 2 + Number(hasTrespassed);
      const id = this.known.get(context, trait);
      if (id === NONE) {
        const landmark = { path: moves.slice(0, index + 1), visits: 1 };
        this.memory.charge(100 + 8 * index);
        this.known.add(context, trait, this.all.push(landmark) - 1);
        if (hasTrespassed) this.pastMissingRule.push(landmark);
      } else {
        const landmark = at(this.all, id);
        landmark.visits++;
        // Now and then a run as long, or a little longer, takes over, so that no dead end stays for good.
        const excess = index + 1 - landmark.path.length;
        if (excess <= 0 || (excess === 1 && this.dice.chance(0.1))) landmark.path = moves.slice(0, index + 1);
      }
    }
  }

  /** A rare one, and if possible with fewer than `limit` steps. */
  pick(limit: number): Path {
    const { dice } = this;
    const among = this.pastMissingRule.length > 0 && dice.chance(0.8) ? this.pastMissingRule : this.all;
    if (among.length === 0) return [];
    const draw = (): Landmark => {
      let drawn = dice.pick(among);
      for (let tries = 0; tries < 8 && drawn.path.length >= limit; tries++) drawn = dice.pick(among);
      return drawn;
    };
    const [one, other] = [draw(), draw()];
    const rarer = other.visits < one.visits ? other : one;
    rarer.visits++;
    return rarer.path;
  }
}
