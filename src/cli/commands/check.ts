import { type Command, InvalidArgumentError } from "commander";
import { namesOf } from "../../explain/names";
import { tell } from "../../explain/narrator";
import { type Asked, brokenBefore, describeResult } from "../../explain/search";
import { modelRulesOff } from "../../model/missingRule";
import { idsOf } from "../../model/nodeSet";
import { currentLine } from "../../scenario/branches";
import { withSteps } from "../../scenario/edits";
import { isCut } from "../../scenario/run/network";
import { lastFrame, type Run, replay } from "../../scenario/run/replay";
import { firstBroken } from "../../scenario/run/verdict";
import type { Scenario } from "../../scenario/scenario";
import { check, DEFAULT_MEGABYTES, type Method, type Result } from "../../search/check";
import { FILE_HELP, openArgument } from "../input";
import { wholeNumber } from "../options";
import { EXIT, print, warn } from "../terminal";

interface Options {
  readonly json?: true;
  readonly exhaustive?: true;
  readonly reduction: boolean;
  readonly inPeriod?: true;
  readonly seconds?: number;
  readonly memory: number;
}

const DEFAULT_SECONDS = 60;
const MAX_SECONDS = 604_800;

function positiveSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_SECONDS) return Number(text);
  throw new InvalidArgumentError(`It must be a number above 0, and at most ${MAX_SECONDS}.`);
}

function reportOf(result: Result, scenario: Scenario): object {
  const { states, depth, runs, covered } = result;
  const hasGoal = scenario.search?.goal !== undefined;
  switch (result.verdict) {
    case "found": {
      const { finding, shortest, bounds } = result;
      const { property, length, steps } = finding;
      const extended = withSteps(scenario, [...scenario.steps, ...steps]);
      const verdict = hasGoal ? "reachable" : "violated";
      return { verdict, states, depth, runs, property, length, shortest, bounds, scenario: extended };
    }
    case "none":
      return { verdict: hasGoal ? "unreachable" : "holds", ...result.covered, depth, runs };
    case "unknown": {
      const reason = result.reason === "stopped" ? "time" : result.reason;
      return { verdict: "unknown", states, depth, runs, reason, bounds: result.bounds, covered: covered?.bounds };
    }
  }
}

/** What the verdict is about, beside its bounds. */
function reportOfQuestion(asked: Asked): object {
  const { params, start, withinPeriod = false } = asked;
  const earlier = brokenBefore(asked);
  const ids = idsOf(params.nodes);
  return {
    afterStep: start.index,
    withinPeriod: withinPeriod && start.period !== null,
    rulesOff: modelRulesOff(params),
    stopped: idsOf(start.network.stopped),
    cut: ids.flatMap((from) => ids.filter((to) => isCut(start.network, from, to)).map((to) => [from, to])),
    brokenBefore: earlier && { property: earlier.property, step: earlier.since },
  };
}

function printResult(result: Result, asked: Asked, scenario: Scenario, found: Run | null): void {
  const { headline, details } = describeResult(result, asked, {
    names: namesOf(scenario.cluster),
    property: String,
    rule: String,
    stoppedBy: "ran out of time",
  });
  const told = found?.frames
    .slice(scenario.steps.length + 1)
    .map((frame) => `${String(frame.index).padStart(4)}  ${tell(found, frame)}`);
  print(headline, ...details, ...(told ?? []));
}

async function run(file: string, options: Options): Promise<void> {
  const [{ scenario }, { spawn }] = await Promise.all([openArgument(file), import("../searchThread")]);
  const method: Method = options.reduction ? (options.exhaustive ? "exhaustive" : "both") : "unreduced";
  const seconds = options.seconds ?? (method === "both" ? DEFAULT_SECONDS : undefined);
  const { cluster, steps, search } = scenario;
  const before = replay(scenario);
  const asked: Asked = {
    params: before.params,
    start: lastFrame(before),
    settings: search ?? {},
    withinPeriod: options.inPeriod,
    branch: scenario.branches?.length ? currentLine(scenario).name : undefined,
  };
  if (options.inPeriod && !asked.start.period)
    warn("No stable period is open after the last step, so --in-period limits nothing.");
  const result = await check(
    { cluster, steps, search, withinPeriod: options.inPeriod },
    {
      method,
      megabytes: options.memory,
      spawn,
      signal: seconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(seconds * 1000)),
    },
  );
  const { finding } = result;
  const found = finding && replay({ cluster, steps: [...steps, ...finding.steps] }, before);
  if (options.json) print(JSON.stringify({ ...reportOf(result, scenario), ...reportOfQuestion(asked) }));
  else printResult(result, asked, scenario, found);
  // A run that meets a goal may break a theorem too.
  if (finding?.property || brokenBefore(asked) || (found && firstBroken(lastFrame(found))))
    process.exitCode = EXIT.violated;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("search for a run that breaks a theorem, or meets a goal, after a scenario's last step")
    .argument("<FILE>", FILE_HELP)
    .option("--json", "print the result as one line of JSON")
    .option("--exhaustive", "use breadth-first search alone")
    .option("--no-reduction", "breadth-first search with no reduction, which counts every reachable state")
    .option("--in-period", "keep to the steps that the open stable period allows")
    .option(
      "--seconds <N>",
      `stop after this long (default: ${DEFAULT_SECONDS}; no limit if exhaustive)`,
      positiveSeconds,
    )
    .option("--memory <MB>", "the most that the search's tables may take", wholeNumber(16, 4000), DEFAULT_MEGABYTES)
    .action(run);
}
