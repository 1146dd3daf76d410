import type { Command } from "commander";
import { firstBroken, unconfirmedTheorems } from "../../analysis/brokenProperties";
import { disagreementsIn } from "../../analysis/conformance";
import { lastFrame } from "../../engine/replay";
import type { ReplayOptions } from "../../library/api";
import { replayBranches, replayReport } from "../../library/replay";
import { InputError } from "../../scenario/inputError";
import { openArgument } from "../input";
import { stepLines, summaryLine } from "../replayText";
import { EXIT, print, printAll, warn } from "../terminal";

interface Options extends ReplayOptions {
  readonly json?: true;
}

async function replayOne(file: string, { json, branch }: Options): Promise<number> {
  try {
    const { scenario, isPartial = false } = await openArgument(file);
    const replayed = replayBranches(scenario, { branch });
    const { run, brokenBranches, unchecked } = replayed;
    if (json) print(JSON.stringify(replayReport(replayed)));
    else {
      printAll(stepLines(replayed));
      print(summaryLine(replayed, isPartial));
    }
    const end = lastFrame(run);
    if (firstBroken(end) || brokenBranches.length > 0 || disagreementsIn(run).length > 0) return EXIT.violated;
    return isPartial || unchecked.length > 0 || unconfirmedTheorems(end).length > 0 ? EXIT.badInput : 0;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return EXIT.badInput;
  }
}

export function register(program: Command): void {
  program
    .command("replay")
    .description("tell a run step by step; exits with 1 if a theorem or an invariant fails, and 2 for bad input")
    .argument("<FILE...>", "scenario files, links, TLC traces, or - for standard input")
    .option("--json", "print one line of JSON per file")
    .option("--branch <NAME>", "tell and judge this branch alone (default: tell the open one, and judge all)")
    .action(async (files: string[], options: Options) => {
      let worst = 0;
      for (const file of files) worst = Math.max(worst, await replayOne(file, options));
      process.exitCode = worst;
    });
}
