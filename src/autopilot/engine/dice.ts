import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { JumpableRandomGenerator } from "pure-rand/types/JumpableRandomGenerator";

/** Seeded chance in whole numbers only, so that every JavaScript engine draws the same. */
export class Dice {
  private readonly generator: JumpableRandomGenerator;

  /** Each `stream` of one seed is a sequence of its own. */
  constructor(seed: number, stream: number) {
    const highBits = Math.floor(seed / 2 ** 32);
    this.generator = xoroshiro128plus(seed ^ Math.imul(highBits, 0x85ebca6b) ^ Math.imul(stream, 0x9e3779b1));
    // Neighbouring seeds begin with nearly the same numbers.
    this.generator.jump();
  }

  between(low: number, high: number): number {
    return uniformInt(this.generator, low, high);
  }

  /** From half to one and a half times `mean`. */
  around(mean: number): number {
    const spread = Math.floor(mean / 2);
    return this.between(mean - spread, mean + spread);
  }

  chance(percent: number): boolean {
    return percent > 0 && this.between(1, 100) <= percent;
  }

  long(): bigint {
    return uniformBigInt(this.generator, -(2n ** 63n), 2n ** 63n - 1n);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items.length === 0 ? undefined : items[this.between(0, items.length - 1)];
  }
}
