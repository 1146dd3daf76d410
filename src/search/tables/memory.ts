export class OutOfMemory extends Error {}

/** Counts what a search keeps, so that it can stop before the machine does. Objects are charged an estimate. */
export class Memory {
  bytes = 0;

  constructor(private readonly limit: number) {}

  charge(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > this.limit) throw new OutOfMemory();
  }

  /** A zeroed array of twice the length, in place of `old`. */
  doubled(old: Int32Array): Int32Array {
    this.charge(old.byteLength);
    return new Int32Array(old.length * 2);
  }
}
