import { isCut } from "../engine/network";
import { lastFrame, type Run, replay } from "../engine/replay";
import { type Asked, brokenBefore, invariantsLeftOut, rulesInPlay } from "../explain/search";
import { forbiddenIn } from "../lessons/searchLimits";
import { idsOf } from "../model/nodeSet";
import { currentBranch } from "../scenario/branches";
import { withSteps } from "../scenario/edits";
import { validateScenario } from "../scenario/format/validate";
import { InputError } from "../scenario/inputError";
import type { Scenario } from "../scenario/scenario";
import {
  DEFAULT_MEGABYTES,
  type Method,
  type Progress,
  type Result,
  check as runSearch,
  type Thread,
} from "../search/check";
import type * as api from "./api";
import { checkToolAllowed, printedCopy } from "./exercises";
import { plainJson } from "./json";
import { checkRanges } from "./options";
import { onThisThread } from "./thread";

export const DEFAULT_SECONDS = 60;
const MAX_SECONDS = 604_800;

/** A search's result, with its question. */
export interface Checked {
  readonly scenario: Scenario;
  /** The run after which it searched. */
  readonly before: Run;
  readonly asked: Asked;
  readonly result: Result;
}

export async function checkOn(spawn: () => Thread, scenario: Scenario, options: api.CheckOptions): Promise<Checked> {
  const { exhaustive, reduction = true, inPeriod, memory = DEFAULT_MEGABYTES, onRemark } = options;
  const method: Method = reduction ? (exhaustive ? "exhaustive" : "both") : "unreduced";
  const seconds = options.seconds ?? (method === "both" ? DEFAULT_SECONDS : undefined);
  checkRanges({ memory });
  checkToolAllowed(scenario, "search");
  if (seconds !== undefined && !(seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new InputError(`The option seconds must be a number above 0, and at most ${MAX_SECONDS}.`);
  }
  const { cluster, steps, search } = scenario;
  const before = replay(scenario);
  const forbid = forbiddenIn(scenario, scenario);
  const asked: Asked = {
    forbid,
    params: before.params,
    start: lastFrame(before),
    settings: search ?? {},
    withinPeriod: inPeriod,
    branch: scenario.branches?.length ? currentBranch(scenario).name : undefined,
  };
  if (inPeriod && !asked.start.period) {
    onRemark?.("No stable period is open after the last step, so --in-period limits nothing.");
  }
  const signal = seconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(seconds * 1000));
  const request = { cluster, steps, search, withinPeriod: inPeriod, forbid };
  const onProgress = ({ states, depth, runs, finding }: Progress): void =>
    options.onProgress?.({ states, depth, runs, length: finding?.length ?? null });
  const result = await runSearch(request, { method, megabytes: memory, spawn, signal, onProgress });
  return { scenario, before, asked, result };
}

function verdictOf({ result, scenario }: Checked, options: api.ShareOptions): api.CheckVerdict {
  const { states, depth, runs, covered } = result;
  const hasGoal = scenario.search?.goal !== undefined;
  switch (result.verdict) {
    case "found": {
      const { finding, shortest, bounds } = result;
      const { property, length, steps } = finding;
      const extended = withSteps(printedCopy(scenario, options), [...scenario.steps, ...steps]);
      const verdict = hasGoal ? "reachable" : "violated";
      return { verdict, states, depth, runs, property, length, shortest, bounds, scenario: extended };
    }
    case "none": {
      const { preVoting, ...ofModel } = result.covered;
      return { verdict: hasGoal ? "unreachable" : "holds", ...ofModel, preVoteBounds: preVoting?.bounds, depth, runs };
    }
    case "unknown": {
      const reason = result.reason === "stopped" ? "time" : result.reason;
      return { verdict: "unknown", states, depth, runs, reason, bounds: result.bounds, covered: covered?.bounds };
    }
  }
}

function questionOf(asked: Asked): api.CheckQuestion {
  const { params, start, withinPeriod = false } = asked;
  const earlier = brokenBefore(asked);
  const leftOut = invariantsLeftOut(asked);
  const { off, edited } = rulesInPlay(asked);
  const ids = idsOf(params.nodes);
  return {
    afterStep: start.index,
    withinPeriod: withinPeriod && start.period !== null,
    rulesOff: off,
    rulesEdited: edited,
    stopped: idsOf(start.network.stopped),
    cut: ids.flatMap((from) => ids.filter((to) => isCut(start.network, from, to)).map((to) => [from, to])),
    ...(asked.forbid?.length ? { withinTaskLimits: true as const } : {}),
    ...(leftOut.length > 0 && { invariantsLeftOut: leftOut }),
    brokenBefore: earlier ? { property: earlier.property, step: earlier.since } : null,
  };
}

export const checkReport = (checked: Checked, options: api.ShareOptions = {}): api.CheckReport => ({
  ...verdictOf(checked, options),
  ...questionOf(checked.asked),
});

export const check: typeof api.check = async (scenario, options = {}) =>
  plainJson(checkReport(await checkOn(onThisThread, validateScenario(scenario), options), options));
