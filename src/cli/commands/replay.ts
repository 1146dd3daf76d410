import type { Command } from "commander";
import { narratorOf } from "../../explain/narrator";
import { describeRulesOff } from "../../explain/premises";
import { sentenceOf } from "../../explain/sentences";
import { describeBroken } from "../../explain/violations";
import { branchAlone, branchNames, currentLine, otherLines } from "../../scenario/branches";
import { InputError } from "../../scenario/inputError";
import { frameBefore, lastFrame, type Run, replay } from "../../scenario/run/replay";
import { reportOf } from "../../scenario/run/report";
import { brokenTheorems, firstBroken } from "../../scenario/run/verdict";
import type { Scenario } from "../../scenario/scenario";
import { counted, listed, printable } from "../../scenario/text";
import { openArgument } from "../input";
import { EXIT, print, printDocument, warn } from "../terminal";

interface Options {
  readonly json?: true;
  readonly branch?: string;
}

/** Where a branch first breaks a theorem. */
interface BrokenBranch {
  readonly branch: string;
  readonly property: string;
  readonly step: number;
}

function story(run: Run, title: string | undefined): string[] {
  const narrator = narratorOf(run);
  const width = String(run.steps.length).length;
  const indent = " ".repeat(width + 2);
  const lines = title ? [title] : [];
  for (const frame of run.frames.slice(1)) {
    const rule = frame.outcome.type === "refused" ? ` [${frame.outcome.rule}]` : "";
    lines.push(
      `${String(frame.index).padStart(width)}  ${sentenceOf(narrator, frameBefore(run, frame), frame)}${rule}`,
    );
    if (frame.step?.note) lines.push(`${indent}Note: ${frame.step.note.replace(/\s+/g, " ")}`);
    if (frame.missingRule) lines.push(`${indent}Only because ${frame.missingRule} is off.`);
    for (const { property, since } of brokenTheorems(frame)) {
      if (since === frame.index)
        lines.push(`${indent}✕ ${property}: ${describeBroken(narrator, frame, property).detail}`);
    }
  }
  return lines;
}

function brokenOtherBranches(scenario: Scenario, open: Run): BrokenBranch[] {
  return otherLines(scenario).flatMap(({ name, steps, rulesOff }) => {
    // With the same cluster object, the steps that it shares with the open branch are not taken again.
    const hasSameRules = rulesOff.join() === currentLine(scenario).rulesOff.join();
    const cluster = hasSameRules ? scenario.cluster : { ...scenario.cluster, rulesOff };
    const broken = firstBroken(lastFrame(replay({ cluster, steps }, open)));
    return broken ? { branch: name, property: broken.property, step: broken.since } : [];
  });
}

function verdictOf(scenario: Scenario, run: Run, isPartial: boolean): string {
  const { name, rulesOff } = currentLine(scenario);
  const where = scenario.branch !== undefined || scenario.branches?.length ? ` in the branch “${name}”` : "";
  const end = lastFrame(run);
  const damage = firstBroken(end);
  if (!damage && isPartial) return "No verdict: the trace goes on with a step that the model cannot take.";
  const crack = end.firstCrack
    ? ` The inductive invariant first gives way at step ${end.firstCrack.since} (${end.firstCrack.property}).`
    : "";
  if (damage) return `A theorem first fails at step ${damage.since}${where}.${crack}`;
  const limit = rulesOff.length > 0 ? `; with ${describeRulesOff(rulesOff, String)}, other runs may break one` : "";
  return `Every safety theorem holds${where || (limit && " in this run")}${limit}.${crack}`;
}

function summary(scenario: Scenario, run: Run, isPartial: boolean, others: readonly BrokenBranch[]): string {
  const refused = run.frames.filter(({ outcome }) => outcome.type === "refused").length;
  return [
    ...others.map(({ branch, property, step }) => `${property} fails at step ${step} of the branch “${branch}”.`),
    `${counted(run.steps.length, "step")}, ${refused} refused.`,
    verdictOf(scenario, run, isPartial),
  ].join(" ");
}

function chosenBranch(scenario: Scenario, name: string | undefined): Scenario {
  if (name === undefined) return scenario;
  const names = branchNames(scenario);
  if (names.includes(name)) return branchAlone(scenario, name);
  throw new InputError(`There is no branch “${name}”, only ${listed(names.map((known) => `“${known}”`))}.`);
}

async function replayOne(file: string, { json, branch }: Options): Promise<number> {
  try {
    const { scenario: whole, isPartial = false } = await openArgument(file);
    const scenario = chosenBranch(whole, branch);
    const run = replay(scenario);
    const others = brokenOtherBranches(scenario, run);
    if (json) {
      const brokenBranches = others.length > 0 ? others : undefined;
      print(JSON.stringify({ steps: run.frames.slice(1).map(reportOf), brokenBranches }));
    } else {
      const lines = [...story(run, scenario.title), summary(scenario, run, isPartial, others)];
      printDocument(`${lines.map(printable).join("\n")}\n`);
    }
    if (firstBroken(lastFrame(run)) || others.length > 0) return EXIT.violated;
    return isPartial ? EXIT.badInput : 0;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return EXIT.badInput;
  }
}

export function register(program: Command): void {
  program
    .command("replay")
    .description("tell a run step by step; exits with 1 if a theorem fails, and 2 for bad input")
    .argument("<FILE...>", "scenario files, links, TLC traces, or - for standard input")
    .option("--json", "print one line of JSON per file")
    .option("--branch <NAME>", "tell and judge this branch alone (default: tell the open one, and judge all)")
    .action(async (files: string[], options: Options) => {
      let worst = 0;
      for (const file of files) worst = Math.max(worst, await replayOne(file, options));
      process.exitCode = worst;
    });
}
