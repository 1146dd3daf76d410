import TinyQueue from "tinyqueue";
import type { Path } from "./walk";

interface Family {
  path: Path;
  tries: number;
}

/** Each extra step halves the attention that a run gets. */
const rankOf = ({ path, tries }: Family): number => path.length + Math.log2(tries + 4);

/** Runs that meet the target, one of each family, so that different faults do not crowd each other out. */
export class Pool {
  private readonly families = new Map<number, Family>();
  private readonly queue = new TinyQueue<Family>([], (a, b) => rankOf(a) - rankOf(b));

  /** Runs of a family are equally long. The newest stands for it, so that it drifts. */
  add(key: number, path: Path): void {
    const known = this.families.get(key);
    if (known) known.path = path;
    else {
      const family = { path, tries: 0 };
      this.families.set(key, family);
      this.queue.push(family);
    }
  }

  next(): Path {
    const family = this.queue.pop() as Family;
    family.tries++;
    this.queue.push(family);
    return family.path;
  }
}
