import { mix } from "./hash";
import { intAt, NONE } from "./intList";
import type { Memory } from "./memory";

const SLOT = 4;

/** A map from two natural numbers to a third, by open addressing. A slot holds the first plus one, so 0 is free. */
export class PairMemo {
  private slots: Int32Array = new Int32Array(SLOT * 256);
  private size = 0;

  constructor(private readonly memory: Memory) {}

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT;
    let slot = mix(Math.imul(first, 0x27d4eb2f), second) & mask;
    while (slots[slot] !== 0 && (slots[slot] !== first + 1 || slots[slot + 1] !== second)) slot = (slot + SLOT) & mask;
    return slot;
  }

  /** `NONE` for a pair that was never added. */
  get(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    return this.slots[slot] === 0 ? NONE : intAt(this.slots, slot + 2);
  }

  /** Adds a pair that is not there yet, and returns its value. */
  add(first: number, second: number, value: number): number {
    if (++this.size * SLOT * 1.5 > this.slots.length) this.grow();
    this.write(first, second, value);
    return value;
  }

  private write(first: number, second: number, value: number): void {
    const slot = this.slotOf(first, second);
    this.slots[slot] = first + 1;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = value;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = this.memory.doubled(old);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot] !== 0) this.write(intAt(old, slot) - 1, intAt(old, slot + 1), intAt(old, slot + 2));
    }
  }
}
