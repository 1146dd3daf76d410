import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { strToU8, type Zippable, zipSync } from "fflate";
import { problemsOf } from "../../lessons/assignment/problems";
import { missingKeys, pointsPossible } from "../../lessons/grading/marks";
import { writeScenarioFile } from "../../scenario/file";
import { atPlace, InputError } from "../../scenario/inputError";
import { counted } from "../../scenario/text";
import RUN from "../gradescope/run_autograder?raw";
import SETUP from "../gradescope/setup.sh?raw";
import { fileError, openArgument } from "../input";
import { programFolder } from "../installation";
import { print } from "../terminal";

const UNIX = 3;

const script = (text: string): Zippable[string] => [strToU8(text), { os: UNIX, attrs: 0o100755 * 2 ** 16 }];

/** This very command line, so that Gradescope grades as it does. */
function ownFiles(): Zippable {
  const folder = programFolder();
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".js") && statSync(join(folder, file)).isFile(),
  );
  return Object.fromEntries(
    files.map((file) => [`zenscope/${file.replaceAll("\\", "/")}`, readFileSync(join(folder, file))]),
  );
}

async function run(file: string, { output }: { output: string }): Promise<void> {
  const { scenario } = await openArgument(file);
  const problems = problemsOf(scenario);
  const fault = missingKeys(problems);
  if (fault) throw new InputError(fault);
  const zip = zipSync({
    "setup.sh": script(SETUP),
    run_autograder: script(RUN),
    "assignment.json": strToU8(writeScenarioFile(scenario)),
    "package.json": strToU8('{ "type": "module" }\n'),
    ...ownFiles(),
  });
  try {
    writeFileSync(output, zip);
  } catch (error) {
    throw atPlace(output, fileError(error));
  }
  const [read, judged] = [true, false].map((isRead) =>
    pointsPossible(problems.filter(({ page }) => (page.kind === "explain") === isRead)),
  );
  const byHand = read ? `, and add ${counted(read, "point")} of manual grading for the explanations` : "";
  print(
    `Wrote ${output}, which holds your solutions. In Gradescope, give the autograder ${counted(judged ?? 0, "point")}${byHand}.`,
  );
}

export function register(program: Command): void {
  program
    .command("autograder")
    .description("write a zip with which Gradescope grades an assignment or an exercise")
    .argument("<ASSIGNMENT>", "your own copy: its link or its file")
    .option("--output <FILE>", "where to write the zip", "autograder.zip")
    .action(run);
}
