import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ConvertOptions, LogOptions, Scenario, SourceLine, Span } from "../../library/api";
import { fromSources } from "../../library/fromLogs";
import { sharedScenario, toLean } from "../../library/share";
import { placeOf } from "../../logs/diagnosis/wording";
import { writeScenarioFile } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { counted } from "../../scenario/text";
import { FILE_HELP, openArgument } from "../input";
import { holdsLogs, logSources } from "../logSources";
import { wholeNumber, withSolutionOption } from "../options";
import { print, printDocument, warn } from "../terminal";

const WRITERS = {
  json: (scenario: Scenario, options: ConvertOptions): string => writeScenarioFile(sharedScenario(scenario, options)),
  lean: toLean,
};

type Options = ConvertOptions & LogOptions & { readonly to: keyof typeof WRITERS | "incidents" };

const REFUSALS_TOLD = 10;

const cited = (source: SourceLine): string => [source.timestamp ?? [], placeOf(source)].flat().join(", ");

function span(text: string): Span {
  const [, from, to] = /^(\d+)-(\d+)$/.exec(text) ?? [];
  if (from && to) return { from: Number(from), to: Number(to) };
  throw new InvalidArgumentError("It must be two step numbers, such as 100-2000.");
}

async function convertLogs(files: readonly string[], { to, ...options }: Options): Promise<void> {
  // By default V8 lets the heap reach four times what is live, and a long replay keeps much alive.
  setFlagsFromString("--heap-growing-percent=70");
  const replay = await fromSources(await logSources(files), options);
  const { scenario, summary, incidents, refusals } = replay;
  if (to === "incidents") {
    const width = String(replay.length).length;
    const isAsked = options.span !== undefined || options.around !== undefined;
    for (const { position, step, summary, source } of incidents)
      if (!isAsked || step !== null) print(`${String(position).padStart(width)}  ${summary} (${cited(source)})`);
    return;
  }
  for (const sentence of summary) warn(sentence);
  for (const { position, summary, source } of refusals.slice(0, REFUSALS_TOLD))
    warn(`Step ${position}: ${summary} (${cited(source)})`);
  if (refusals.length > REFUSALS_TOLD)
    warn(`--to incidents lists ${counted(refusals.length - REFUSALS_TOLD, "other")}.`);
  if (replay.span.from > 1 && !options.span && !options.around)
    warn("List the incidents with --to incidents, and choose other steps with --around or --span.");
  printDocument(WRITERS[to](scenario, { ...options, onRemark: warn }));
}

export function register(program: Command): void {
  program
    .command("convert")
    .description("print a scenario, a link, a TLC trace or a cluster's logs as a scenario file or as a Lean proof")
    .argument("<FILE...>", `${FILE_HELP}; or logs and folders of logs, which make one run`)
    .addOption(
      new Option("--to <FORM>", "what to print").choices([...Object.keys(WRITERS), "incidents"]).makeOptionMandatory(),
    )
    .option("--until <STEP>", "leave out the steps after this one", wholeNumber(0, LIMITS.steps))
    .addOption(withSolutionOption())
    .option("--span <FROM-TO>", "of logs: take these steps of their history", span)
    .option("--around <STEP>", "of logs: take the steps around this one", wholeNumber(1, LIMITS.number))
    .option("--keep-names", "of logs: put the nodes' real names in the run")
    .action(async (files: [string, ...string[]], { to, ...options }: Options) => {
      if (await holdsLogs(files)) return convertLogs(files, { to, ...options });
      if (files.length > 1) throw new InputError("None of these files is a log. Only logs are converted together.");
      const { scenario } = await openArgument(files[0]);
      if (to === "incidents" || options.span || options.around || options.keepNames)
        throw new InputError("--to incidents, --span, --around and --keep-names are for logs, and this is none.");
      printDocument(WRITERS[to](scenario, { ...options, onRemark: warn }));
    });
}
