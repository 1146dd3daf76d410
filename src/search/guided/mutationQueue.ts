import TinyQueue from "tinyqueue";
import type { Path } from "./execution";

interface Entry {
  path: Path;
  tries: number;
}

/** A run that is one step longer is mutated half as often. */
const rankOf = ({ path, tries }: Entry): number => path.length + Math.log2(tries + 4);

/**
 * The fuzzer's power schedule: which run to mutate next. Invariant: it holds one run that meets the target for each
 * multiset of step kinds, so that the variants of one counterexample do not crowd out the others.
 */
export class MutationQueue {
  private readonly entries = new Map<number, Entry>();
  private readonly queue = new TinyQueue<Entry>([], (a, b) => rankOf(a) - rankOf(b));

  /** Runs with one key are equally long. The newest replaces the last, so that mutations accumulate. */
  add(key: number, path: Path): void {
    const known = this.entries.get(key);
    if (known) known.path = path;
    else {
      const entry = { path, tries: 0 };
      this.entries.set(key, entry);
      this.queue.push(entry);
    }
  }

  next(): Path {
    const entry = this.queue.pop() as Entry;
    entry.tries++;
    this.queue.push(entry);
    return entry.path;
  }
}
