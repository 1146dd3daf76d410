import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { at } from "../tables/intList";

/** Seeded choices, so that a search can be repeated. */
export class Dice {
  private readonly generator: RandomGenerator;

  constructor(seed: number) {
    const generator = xoroshiro128plus(seed);
    // Its first numbers resemble the seed.
    generator.jump();
    this.generator = generator;
  }

  below(count: number): number {
    return Math.floor(uniformFloat32(this.generator) * count);
  }

  chance(probability: number): boolean {
    return uniformFloat32(this.generator) < probability;
  }

  /** From a list that is not empty. */
  pick<Item>(items: readonly Item[]): Item {
    return at(items, this.below(items.length));
  }

  shuffled(items: readonly number[]): number[] {
    const result = items.slice();
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = at(result, last);
      result[last] = at(result, other);
      result[other] = item;
    }
    return result;
  }
}
