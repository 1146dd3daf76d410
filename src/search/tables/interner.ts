import { at } from "./intList";
import type { Memory } from "./memory";

const ENTRY_BYTES = 300;

/** Numbers objects by a key, and keeps the first object of each. */
export class Interner<Item> {
  readonly items: Item[] = [];
  private readonly ids = new Map<string | number, number>();

  constructor(
    private readonly keyOf: (item: Item) => string | number,
    private readonly memory: Memory,
  ) {}

  get(id: number): Item {
    return at(this.items, id);
  }

  intern(item: Item): number {
    const key = this.keyOf(item);
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    this.memory.charge(ENTRY_BYTES);
    this.ids.set(key, this.items.length);
    return this.items.push(item) - 1;
  }
}
