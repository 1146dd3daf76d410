import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { JumpableRandomGenerator } from "pure-rand/types/JumpableRandomGenerator";

/**
 * A seeded random generator (xoroshiro128+). It draws whole numbers only, so every JavaScript engine draws the same.
 * A saved autopilot run resumes by drawing its numbers again: what a seed gives must never change.
 */
export class Random {
  private readonly generator: JumpableRandomGenerator;

  /** Each `stream` of one seed is a sequence of its own. */
  constructor(seed: number, stream = 0) {
    const highBits = Math.floor(seed / 2 ** 32);
    this.generator = xoroshiro128plus(seed ^ Math.imul(highBits, 0x85ebca6b) ^ Math.imul(stream, 0x9e3779b1));
    // Neighbouring seeds begin with nearly the same numbers.
    this.generator.jump();
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return uniformInt(this.generator, low, high);
  }

  /** The same number as `between(0, count - 1)`, which divides in floating point: too slow for a search's inner loop. */
  below(count: number): number {
    if (count < 1 || count >= 2 ** 32) return this.between(0, count - 1);
    const draw = (this.generator.next() ^ 0x80000000) >>> 0;
    const rest = draw % (count >>> 0);
    return draw - rest + count <= 2 ** 32 ? rest : this.below(count);
  }

  /** From half to one and a half times `mean`. */
  around(mean: number): number {
    const spread = Math.floor(mean / 2);
    return this.between(mean - spread, mean + spread);
  }

  /** Any value of Java's `long`. */
  long(): bigint {
    return uniformBigInt(this.generator, -(2n ** 63n), 2n ** 63n - 1n);
  }

  /** `probability` is from 0 to 1, and counts to three decimal places. */
  chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  /** For a whole `percent`. At 0 it draws nothing. */
  percentChance(percent: number): boolean {
    return percent > 0 && this.below(100) < percent;
  }

  /** Throws if the list is empty. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("There is nothing to pick from");
    return items[this.below(items.length)] as Item;
  }

  pickIfAny<Item>(items: readonly Item[]): Item | undefined {
    return items.length === 0 ? undefined : this.pick(items);
  }

  /** Keeps each item with the given probability. */
  subset<Item>(items: readonly Item[], probability: number): Item[] {
    return items.filter(() => this.chance(probability));
  }

  /** A copy in random order (Fisher–Yates). */
  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = items.slice();
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = result[last] as Item;
      result[last] = result[other] as Item;
      result[other] = item;
    }
    return result;
  }
}
