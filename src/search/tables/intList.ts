import type { Memory } from "./memory";

/** No message, no entry, no parent. */
export const NONE = -1;

/** An element that the caller knows to exist. */
export const at = <Item>(items: readonly Item[], index: number): Item => items[index] as Item;
export const intAt = (items: Int32Array, index: number): number => items[index] as number;

/** A growing list of integers, outside the garbage collector's sight. What was never set is 0. */
export class IntList {
  length = 0;
  private items: Int32Array = new Int32Array(64);

  constructor(private readonly memory: Memory) {}

  get(index: number): number {
    return index < this.length ? intAt(this.items, index) : 0;
  }

  set(index: number, item: number): void {
    while (index >= this.items.length) {
      const grown = this.memory.doubled(this.items);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[index] = item;
    if (index >= this.length) this.length = index + 1;
  }

  /** Returns the item's index. */
  push(item: number): number {
    this.set(this.length, item);
    return this.length - 1;
  }
}
