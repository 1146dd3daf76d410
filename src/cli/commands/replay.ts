import type { Command } from "commander";
import { narratorOf } from "../../explain/narrator";
import { sentenceOf } from "../../explain/sentences";
import { describeBroken } from "../../explain/violations";
import { InputError } from "../../scenario/inputError";
import { frameBefore, lastFrame, type Run, replay } from "../../scenario/run/replay";
import { reportOf } from "../../scenario/run/report";
import { breaksTheorem, brokenTheorems } from "../../scenario/run/verdict";
import { counted, printable } from "../../scenario/text";
import { openArgument } from "../input";
import { EXIT, print, printDocument, warn } from "../terminal";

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

function summary(run: Run, isPartial: boolean): string {
  const refused = run.frames.filter(({ outcome }) => outcome.type === "refused").length;
  const counts = `${counted(run.steps.length, "step")}, ${refused} refused.`;
  const damage = run.frames.find(breaksTheorem);
  if (!damage && isPartial) return `${counts} No verdict: the trace goes on with a step that the model cannot take.`;
  if (!damage) return `${counts} Every safety theorem holds.`;
  const { firstCrack } = lastFrame(run);
  const crack = firstCrack
    ? ` The inductive invariant first gives way at step ${firstCrack.since} (${firstCrack.property}).`
    : "";
  return `${counts} A theorem first fails at step ${damage.index}.${crack}`;
}

async function replayOne(file: string, asJson: boolean): Promise<number> {
  try {
    const { scenario, isPartial = false } = await openArgument(file);
    const run = replay(scenario);
    if (asJson) print(JSON.stringify({ steps: run.frames.slice(1).map(reportOf) }));
    else printDocument(`${[...story(run, scenario.title), summary(run, isPartial)].map(printable).join("\n")}\n`);
    if (run.frames.some(breaksTheorem)) return EXIT.violated;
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
    .action(async (files: string[], { json = false }: { json?: boolean }) => {
      let worst = 0;
      for (const file of files) worst = Math.max(worst, await replayOne(file, json));
      process.exitCode = worst;
    });
}
