import { isMainThread, type MessagePort, parentPort, Worker } from "node:worker_threads";
import { expose, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import type { Thread } from "../search/check";
import { Searcher } from "../search/searcher";

// This file is a chunk of its own, which each worker thread loads again.
if (!isMainThread) expose(new Searcher(() => performance.now()), nodeEndpoint(parentPort as MessagePort));

export function spawn(): Thread {
  // A larger nursery collects a search's short-lived objects less often; the old heap must outlast `--memory`.
  const resourceLimits = { maxYoungGenerationSizeMb: 64, maxOldGenerationSizeMb: 8192 };
  const worker = new Worker(new URL(import.meta.url), { resourceLimits });
  return {
    searcher: wrap<Searcher>(nodeEndpoint(worker)),
    failure: new Promise((_, reject) => worker.on("error", reject)),
    close: () => void worker.terminate(),
  };
}
