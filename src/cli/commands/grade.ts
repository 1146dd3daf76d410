import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { describeExercise, exerciseOf, type Grade, gradesOf } from "../../lessons/grading/grade";
import { type Submission, submissionsIn } from "../../lessons/grading/submissions";
import { COLUMNS, cellsOf, csvOf, tallyOf } from "../../lessons/grading/table";
import { InputError } from "../../scenario/inputError";
import { printable } from "../../scenario/text";
import { openArgument, withArgument } from "../input";
import { print, printDocument } from "../terminal";

function submissionsOf(argument: string): Promise<Submission[]> {
  return withArgument(argument, (text) => submissionsIn(text, existsSync(argument) ? argument : undefined));
}

function aligned(grades: readonly Grade[]): string[] {
  const rows = [[...COLUMNS], ...grades.map(cellsOf)].map((row) => row.map(printable));
  const widths = COLUMNS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

async function grade(file: string, answers: string[], { csv, json }: { csv?: true; json?: true }): Promise<void> {
  const exercise = exerciseOf((await openArgument(file)).scenario);
  const submissions: Submission[] = [];
  for (const answer of answers) submissions.push(...(await submissionsOf(answer)));
  if (submissions.length === 0) throw new InputError("There is no link among the answers.");
  const grades: Grade[] = [];
  for await (const next of gradesOf(exercise, submissions)) grades.push(next);
  if (csv) printDocument(csvOf(grades));
  else if (json) print(...grades.map(({ link: _, ...row }) => JSON.stringify(row)));
  else print(describeExercise(exercise), "", ...aligned(grades), "", tallyOf(grades));
}

export function register(program: Command): void {
  program
    .command("grade")
    .description("say of each answer whether it starts from the exercise and meets its goal, and in how many steps")
    .argument("<EXERCISE>", "your own copy of the exercise: its link or its file")
    .argument("<ANSWERS...>", "links, text files of names and links, scenario files, or - for standard input")
    .option("--csv", "print a table for a spreadsheet")
    .addOption(new Option("--json", "print one JSON object for each answer").conflicts("csv"))
    .action(grade);
}
