import { type Command, InvalidArgumentError } from "commander";
import { namesOf } from "../../explain/names";
import { tell } from "../../explain/narrator";
import { describeResult } from "../../explain/search";
import { withSteps } from "../../scenario/edits";
import { type Run, replay } from "../../scenario/run/replay";
import { breaksTheorem } from "../../scenario/run/verdict";
import type { Scenario } from "../../scenario/scenario";
import { check, DEFAULT_MEGABYTES, type Method, type Result } from "../../search/check";
import { FILE_HELP, openArgument } from "../input";
import { wholeNumber } from "../options";
import { EXIT, print } from "../terminal";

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

function printResult(result: Result, scenario: Scenario, found: Run | null): void {
  const { headline, details } = describeResult(result, scenario.search ?? {}, {
    names: namesOf(scenario.cluster),
    property: String,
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
  const found = finding && replay({ cluster, steps: [...steps, ...finding.steps] });
  if (options.json) print(JSON.stringify(reportOf(result, scenario)));
  else printResult(result, scenario, found);
  // A run that meets a goal may break a theorem too.
  if (finding?.property || found?.frames.some(breaksTheorem)) process.exitCode = EXIT.violated;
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
