import { mix } from "./hash";
import { IntList, intAt } from "./intList";
import type { Memory } from "./memory";

/** Numbers rows of integers in the order first seen. Rows are compared whole, so no collision can hide one. */
export class RowTable {
  size = 0;
  private readonly cells: IntList;
  /** Row numbers plus one, by open addressing. */
  private slots: Int32Array = new Int32Array(256);

  constructor(
    private readonly width: number,
    private readonly memory: Memory,
  ) {
    this.cells = new IntList(memory);
  }

  read(index: number, into: Int32Array): void {
    for (let column = 0; column < this.width; column++) into[column] = this.cells.get(index * this.width + column);
  }

  intern(row: Int32Array): number {
    const slot = this.slotOf(row);
    const known = intAt(this.slots, slot);
    if (known !== 0) return known - 1;
    for (let column = 0; column < this.width; column++) this.cells.push(intAt(row, column));
    this.slots[slot] = ++this.size;
    if (this.size * 2 > this.slots.length) this.grow();
    return this.size - 1;
  }

  private slotOf(row: Int32Array): number {
    const { slots, width, cells } = this;
    const mask = slots.length - 1;
    let hash = 1;
    for (let column = 0; column < width; column++) hash = mix(hash, intAt(row, column));
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const start = (intAt(slots, slot) - 1) * width;
      if (start < 0) return slot;
      let column = 0;
      while (column < width && cells.get(start + column) === row[column]) column++;
      if (column === width) return slot;
    }
  }

  private grow(): void {
    this.slots = this.memory.doubled(this.slots);
    const row = new Int32Array(this.width);
    for (let index = 0; index < this.size; index++) {
      this.read(index, row);
      this.slots[this.slotOf(row)] = index + 1;
    }
  }
}
