import { wrap } from "comlink";
import type { Goal } from "../../analysis/goals";
import type { Position } from "../../scenario/link";
import type { Step } from "../../scenario/scenario";
import { type CheckOptions, check, DEFAULT_MEGABYTES, type Result, type Thread } from "../../search/check";
import type { SearchRequest } from "../../search/question";
import type { Searcher } from "../../search/searcher";
import type { App } from "../app";

export function spawn(app: App): Thread {
  const worker = app.environment.startSearchWorker();
  return {
    searcher: wrap<Searcher>(worker),
    failure: new Promise((_, reject) => {
      worker.addEventListener("error", ({ message }) => reject(new Error(message || "the search could not be loaded")));
    }),
    close: () => worker.terminate(),
  };
}

/** Each call has workers of its own, so several searches can run side by side. */
export const checkInWorkers = (app: App, request: SearchRequest, options: Partial<CheckOptions>): Promise<Result> =>
  check(request, { method: "both", megabytes: DEFAULT_MEGABYTES, spawn: () => spawn(app), ...options });

/** A short run from a position to a goal; null if none turns up within a few seconds. Empty if the goal is met. */
export async function findRunTo(
  app: App,
  { scenario, cursor }: Position,
  goal: Goal,
  signal: AbortSignal,
): Promise<readonly Step[] | null> {
  const request = { cluster: scenario.cluster, steps: scenario.steps.slice(0, cursor), search: { goal } };
  const { finding } = await checkInWorkers(app, request, { signal });
  return finding?.steps ?? null;
}
