import type { Thread } from "../search/check";
import { Searcher } from "../search/searcher";

/** No worker runs in every host and through every bundler, so this takes turns with the caller's other tasks. */
export function onThisThread(): Thread {
  const searcher = new Searcher(() => performance.now());
  return {
    searcher: {
      begin: async (job) => searcher.begin(job),
      advance: (limit) => new Promise((resolve) => setTimeout(resolve)).then(() => searcher.advance(limit)),
    },
    failure: new Promise(() => {}),
    close: () => {},
  };
}
