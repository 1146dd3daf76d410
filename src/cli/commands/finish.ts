import type { Command } from "commander";
import { namesOf } from "../../explain/names";
import { describeDeadEnd } from "../../explain/progress";
import { writeScenarioFile } from "../../scenario/file";
import { validateScenario } from "../../scenario/format/validate";
import { InputError } from "../../scenario/inputError";
import { finishPeriod } from "../../scenario/progress/finish";
import { lastFrame, replay } from "../../scenario/run/replay";
import { FILE_HELP, openArgument } from "../input";
import { EXIT, printDocument, warn } from "../terminal";

async function finish(file: string): Promise<void> {
  const { scenario } = await openArgument(file);
  const run = replay(scenario);
  const frame = lastFrame(run);
  const { period, cluster } = frame;
  if (!period) {
    throw new InputError("No stable period is open after the last step. Add a beginElection or beginPublication step.");
  }
  const way = finishPeriod(run.params, frame, period);
  if (way.type === "way") {
    // Appending can take a scenario past the limit on steps.
    printDocument(writeScenarioFile(validateScenario({ ...scenario, steps: [...scenario.steps, ...way.steps] })));
  } else {
    warn(describeDeadEnd(way, { params: run.params, period, cluster, names: namesOf(run.setup) }));
    process.exitCode = EXIT.violated;
  }
}

export function register(program: Command): void {
  program
    .command("finish")
    .description("print a scenario with the steps that bring its open stable period to its goal; exit 1 if none do")
    .argument("<FILE>", FILE_HELP)
    .action(finish);
}
