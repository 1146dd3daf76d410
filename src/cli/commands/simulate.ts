import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_OPTIONS, withSettings } from "../../autopilot/settings";
import { hasRecovered, simulate } from "../../autopilot/simulate";
import { setTitle } from "../../scenario/edits";
import { writeScenarioFile } from "../../scenario/file";
import { LIMITS } from "../../scenario/limits";
import { counted } from "../../scenario/text";
import { wholeNumber } from "../options";
import { printDocument, warn } from "../terminal";

const DAY_IN_SECONDS = 86_400;

type Changes = Readonly<Record<string, number | boolean>>;

interface Arguments {
  readonly nodes: number;
  readonly seconds: number;
  readonly seed: number;
  readonly faults?: boolean;
  readonly set?: Changes;
}

function addSetting(text: string, earlier: Changes = {}): Changes {
  const [, name, value] = /^([\w.]+)=(\d+|true|false)$/.exec(text) ?? [];
  if (name && value) return { ...earlier, [name]: /\d/.test(value) ? Number(value) : value === "true" };
  throw new InvalidArgumentError(
    "It must be a name, then =, then a whole number (milliseconds for a time), true or false.",
  );
}

export function register(program: Command): void {
  program
    .command("simulate")
    .description("print an autopilot run as a scenario")
    .option("--nodes <N>", "the size of the cluster", wholeNumber(1, LIMITS.nodes), 3)
    .option("--seconds <N>", "how long to run, in simulated time", wholeNumber(1, DAY_IN_SECONDS), 60)
    .option("--seed <N>", "the same seed gives the same run", wholeNumber(0, LIMITS.number), DEFAULT_OPTIONS.seed)
    .option("--faults", "inject faults, then heal them in time to recover")
    .option("--set <NAME=VALUE>", "change a setting, such as preVoting=false; may be repeated", addSetting)
    .action(({ nodes, seconds, seed, faults = false, set = {} }: Arguments) => {
      const script = simulate({ nodes, seconds, faults, options: withSettings({ seed }, set) });
      if (faults && !hasRecovered(script)) warn("With these settings the cluster did not recover.");
      const title = `Autopilot: ${counted(nodes, "node")} for ${seconds} s${faults ? " with faults" : ""}, seed ${seed}`;
      printDocument(writeScenarioFile(setTitle(script.scenario(), title)));
    });
}
