import pLimit from "p-limit";
import { getOrCompute } from "../collections/maps";
import { parse } from "../expressions/parse";
import type { Checker } from "../lessons/assignment/judge";
import { type MarkingOptions, markClass } from "../lessons/grading/markClass";
import type { Marked } from "../lessons/grading/marks";
import type { Submission } from "../lessons/grading/submission";
import type { Scenario } from "../scenario/scenario";
import { check, DEFAULT_MEGABYTES, type Result, type Thread } from "../search/check";
import type { SearchRequest } from "../search/question";

export const RULE_SECONDS = 30;

export interface RuleCheckerOptions {
  readonly spawn: () => Thread;
  /** How many searches run at once. */
  readonly threads: number;
  /** For each search. */
  readonly seconds?: number;
  /** For all searches together. */
  readonly megabytes?: number;
  /** Ends every search at once. */
  readonly signal?: AbortSignal;
}

interface RuleChecker {
  readonly check: Checker;
  /** Ends every search, and the threads. */
  close(): void;
}

/** The same for rules that differ only in spaces and brackets. */
function keyOf({ cluster: { rules = {}, ...cluster }, ...request }: SearchRequest): string {
  const trees = Object.entries(rules).map(([rule, text]) => [rule, parse(text)]);
  const withoutSpans = JSON.stringify(trees, (field, value) =>
    field === "from" || field === "to" ? undefined : value,
  );
  return JSON.stringify([cluster, request]) + withoutSpans;
}

/** Checks a class's rules on a few threads that stay warm. Each different rule is searched once. */
function ruleChecker(options: RuleCheckerOptions): RuleChecker {
  const { spawn, threads, seconds = RULE_SECONDS, megabytes = DEFAULT_MEGABYTES } = options;
  const closing = new AbortController();
  const results = new Map<string, Promise<Result>>();
  const idle: Thread[] = [];
  const limit = pLimit(threads);
  const endings = [closing.signal, ...(options.signal ? [options.signal] : [])];

  async function search(request: SearchRequest): Promise<Result> {
    for (const ending of endings) ending.throwIfAborted();
    const thread = idle.pop() ?? spawn();
    const signal = AbortSignal.any([...endings, AbortSignal.timeout(Math.ceil(seconds * 1000))]);
    let isReusable = false;
    try {
      // Breadth-first alone, so that the verdict and its run are the same on every machine.
      const borrow = (): Thread => ({ ...thread, close: () => {} });
      const result = await check(request, {
        method: "exhaustive",
        megabytes: megabytes / threads,
        spawn: borrow,
        signal,
      });
      isReusable = !signal.aborted;
      return result;
    } finally {
      if (isReusable) idle.push(thread);
      else thread.close();
    }
  }

  return {
    async check(request) {
      return getOrCompute(results, keyOf(request), () => limit(search, request));
    },
    close() {
      closing.abort();
      for (const thread of idle.splice(0)) thread.close();
    },
  };
}

/** A class's marks before any typed points, with searches on threads of the caller's making. */
export async function markOn(
  threads: RuleCheckerOptions,
  own: Scenario,
  submissions: readonly Submission[],
  onProgress?: MarkingOptions["onProgress"],
): Promise<Marked[]> {
  const { check, close } = ruleChecker(threads);
  return markClass(own, submissions, { check, onProgress }).finally(close);
}
