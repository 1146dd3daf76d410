import { type Command, Option } from "commander";
import type { ConvertOptions, Scenario } from "../../library/api";
import { sharedScenario, toLean } from "../../library/share";
import { writeScenarioFile } from "../../scenario/file";
import { LIMITS } from "../../scenario/limits";
import { FILE_HELP, openArgument } from "../input";
import { wholeNumber, withSolutionOption } from "../options";
import { printDocument, warn } from "../terminal";

const WRITERS = {
  json: (scenario: Scenario, options: ConvertOptions): string => writeScenarioFile(sharedScenario(scenario, options)),
  lean: toLean,
};

export function register(program: Command): void {
  program
    .command("convert")
    .description("print a scenario, a link or a TLC trace as a scenario file or as a Lean proof")
    .argument("<FILE>", FILE_HELP)
    .addOption(new Option("--to <FORM>", "what to print").choices(Object.keys(WRITERS)).makeOptionMandatory())
    .option("--until <STEP>", "leave out the steps after this one", wholeNumber(0, LIMITS.steps))
    .addOption(withSolutionOption())
    .action(async (file: string, { to, ...options }: ConvertOptions & { to: keyof typeof WRITERS }) => {
      const { scenario } = await openArgument(file);
      printDocument(WRITERS[to](scenario, { ...options, onRemark: warn }));
    });
}
