import { type Command, Option } from "commander";
import { exportRun, obstacleTo } from "../../exchange/lean/exportRun";
import { tell } from "../../explain/narrator";
import { withSteps } from "../../scenario/edits";
import { writeScenarioFile } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { replay } from "../../scenario/run/replay";
import type { Scenario } from "../../scenario/scenario";
import { FILE_HELP, openArgument } from "../input";
import { wholeNumber } from "../options";
import { printDocument } from "../terminal";

function writeLean(scenario: Scenario): string {
  const run = replay(scenario);
  const obstacle = obstacleTo(run);
  if (obstacle) throw new InputError(`${obstacle.reason} Add --until ${obstacle.step - 1} to export the run up to it.`);
  return exportRun(run, { title: scenario.title, describe: (frame) => tell(run, frame) });
}

const WRITERS = { json: writeScenarioFile, lean: writeLean };

function cutAfter(scenario: Scenario, until: number): Scenario {
  if (until <= scenario.steps.length) return withSteps(scenario, scenario.steps.slice(0, until));
  throw new InputError(`There is no step ${until}: the run has ${scenario.steps.length}.`);
}

export function register(program: Command): void {
  program
    .command("convert")
    .description("print a scenario, a link or a TLC trace as a scenario file or as a Lean proof")
    .argument("<FILE>", FILE_HELP)
    .addOption(new Option("--to <FORM>", "what to print").choices(Object.keys(WRITERS)).makeOptionMandatory())
    .option("--until <STEP>", "leave out the steps after this one", wholeNumber(0, LIMITS.steps))
    .action(async (file: string, { to, until }: { to: keyof typeof WRITERS; until?: number }) => {
      const { scenario } = await openArgument(file);
      printDocument(WRITERS[to](until === undefined ? scenario : cutAfter(scenario, until)));
    });
}
