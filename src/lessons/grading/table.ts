import { csvFormatRows } from "d3";
import { counted } from "../../scenario/text";
import { type Grade, RESULTS } from "./grade";

export const COLUMNS = ["No.", "Name", "Result", "Steps", "Remark"] as const;

export const cellsOf = ({ number, name, result, steps, remark }: Grade): string[] =>
  [number, name, result, steps ?? "", remark].map(String);

/** “12 answers: 9 solved, 3 unreadable.” */
export function tallyOf(grades: readonly Grade[]): string {
  const counts = RESULTS.map((result) => [grades.filter((grade) => grade.result === result).length, result] as const);
  const parts = counts.filter(([count]) => count > 0).map((part) => part.join(" "));
  return `${counted(grades.length, "answer")}: ${parts.join(", ")}.`;
}

/** A spreadsheet runs a cell that begins like a formula, and in some countries a semicolon begins a cell too. */
const asText = (cell: string): string =>
  cell.replace(/\p{Cc}/gu, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

export const csvOf = (grades: readonly Grade[]): string =>
  `${csvFormatRows([[...COLUMNS], ...grades.map((grade) => cellsOf(grade).map(asText))])}\n`;
