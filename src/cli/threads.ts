import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import type { Thread } from "../search/check";
import type { Searcher } from "../search/searcher";

interface Started {
  readonly worker: Worker;
  readonly failure: Promise<never>;
}

const spare: Started[] = [];

function start(): Started {
  // A larger nursery collects a search's short-lived objects less often; the old heap must outlast `--memory`.
  const resourceLimits = { maxYoungGenerationSizeMb: 64, maxOldGenerationSizeMb: 8192 };
  // The build puts this file among the assets, and the thread's own beside the command.
  const worker = new Worker(new URL("../searchThread.js", import.meta.url), { resourceLimits });
  return { worker, failure: new Promise((_, reject) => worker.on("error", reject)) };
}

/** Starts a thread ahead of its search. If none follows, it neither keeps the process alive nor fails it. */
export function startSpareThread(): void {
  const started = start();
  started.worker.unref();
  started.failure.catch(() => {});
  spare.push(started);
}

export function spawn(): Thread {
  const { worker, failure } = spare.pop() ?? start();
  worker.ref();
  return { searcher: wrap<Searcher>(nodeEndpoint(worker)), failure, close: () => void worker.terminate() };
}
