import { type Command, InvalidArgumentError } from "commander";
import type { SimulateOptions } from "../../library/api";
import { RANGES } from "../../library/options";
import { SIMULATION_DEFAULTS, simulate } from "../../library/simulate";
import { writeScenarioFile } from "../../scenario/file";
import { wholeNumber } from "../options";
import { printDocument, warn } from "../terminal";

function addSetting(text: string, earlier: SimulateOptions["set"]): SimulateOptions["set"] {
  const [, name, value] = /^([\w.]+)=(\d+|true|false)$/.exec(text) ?? [];
  if (name && value) return { ...earlier, [name]: /\d/.test(value) ? Number(value) : value === "true" };
  throw new InvalidArgumentError(
    "It must be a name, then =, then a whole number (milliseconds for a time), true or false.",
  );
}

export function register(program: Command): void {
  const { nodes, seconds, seed } = SIMULATION_DEFAULTS;
  program
    .command("simulate")
    .description("print an autopilot run as a scenario")
    .option("--nodes <N>", "the size of the cluster", wholeNumber(...RANGES.nodes), nodes)
    .option("--seconds <N>", "how long to run, in simulated time", wholeNumber(...RANGES.seconds), seconds)
    .option("--seed <N>", "the same seed gives the same run", wholeNumber(...RANGES.seed), seed)
    .option("--faults", "inject faults, then heal them in time to recover")
    .option("--set <NAME=VALUE>", "change a setting, such as preVoting=false; may be repeated", addSetting)
    .action((options: SimulateOptions) => printDocument(writeScenarioFile(simulate({ ...options, onRemark: warn }))));
}
