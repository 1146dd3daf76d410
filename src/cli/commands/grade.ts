import { type Command, Option } from "commander";
import { describeExercise, exerciseOf } from "../../lessons/grading/grade";
import { csvOf, rowsOf, tallyOf } from "../../lessons/grading/table";
import { grade } from "../../library/grade";
import { printable } from "../../scenario/text";
import { readAnswers } from "../answers";
import { openArgument } from "../input";
import { print, printDocument, warn } from "../terminal";

function aligned(table: readonly (readonly string[])[]): string[] {
  const rows = table.map((row) => row.map(printable));
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

async function run(file: string, answers: string[], { csv, json }: { csv?: true; json?: true }): Promise<void> {
  const { scenario } = await openArgument(file);
  const exercise = describeExercise(exerciseOf(scenario));
  const grades = await grade(scenario, await readAnswers(answers), { onRemark: warn });
  if (csv) printDocument(csvOf(grades));
  else if (json) print(...grades.map((row) => JSON.stringify(row)));
  else print(exercise, "", ...aligned(rowsOf(grades)), "", tallyOf(grades));
}

export function register(program: Command): void {
  program
    .command("grade")
    .description("say of each answer whether it starts from the exercise and meets its goal, and in how many steps")
    .argument("<EXERCISE>", "your own copy of the exercise: its link or its file")
    .argument(
      "<ANSWERS...>",
      "links; scenario files, tables, mails or lists of names and links; folders of those; or - for standard input",
    )
    .option("--csv", "print a table for a spreadsheet")
    .addOption(new Option("--json", "print one JSON object for each answer").conflicts("csv"))
    .action(run);
}
