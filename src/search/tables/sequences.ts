import { IntList, NONE } from "./intList";
import type { Memory } from "./memory";
import { PairMemo } from "./pairMemo";

export const EMPTY = 0;

/** Numbers sequences of natural numbers, each stored as a shorter one and its last item. */
export class Sequences {
  private readonly longer: PairMemo;
  readonly prefixes: IntList;
  readonly lastItems: IntList;

  constructor(memory: Memory) {
    this.longer = new PairMemo(memory);
    this.prefixes = new IntList(memory);
    this.lastItems = new IntList(memory);
    this.prefixes.push(NONE);
    this.lastItems.push(NONE);
  }

  append(sequence: number, item: number): number {
    const known = this.longer.get(sequence, item);
    if (known !== NONE) return known;
    this.prefixes.push(sequence);
    return this.longer.add(sequence, item, this.lastItems.push(item));
  }

  intern(items: readonly number[]): number {
    let sequence = EMPTY;
    for (const item of items) sequence = this.append(sequence, item);
    return sequence;
  }

  itemsOf(sequence: number): number[] {
    const items: number[] = [];
    for (let rest = sequence; rest !== EMPTY; rest = this.prefixes.get(rest)) items.push(this.lastItems.get(rest));
    return items.reverse();
  }
}
