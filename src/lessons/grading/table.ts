import { csvFormatRows } from "d3";
import { counted } from "../../scenario/text";
import { type Grade as LinkedGrade, RESULTS } from "./grade";

type Grade = Omit<LinkedGrade, "link">;

export interface Column {
  readonly title: string;
  readonly cellOf: (grade: Grade) => string;
}

const column = (title: string, read: (grade: Grade) => string | number | null | undefined): Column => ({
  title,
  cellOf: (grade) => String(read(grade) ?? ""),
});

const FIXED = [
  column("No.", ({ number }) => number),
  column("Name", ({ name }) => name),
  column("Result", ({ result }) => result),
  column("Steps", ({ steps }) => steps),
  column("Remark", ({ remark }) => remark),
];

export const COLUMNS = FIXED.map(({ title }) => title);

/** What came with the answers: their files, unless those are their names, and the columns of their tables. */
export function keptColumns(grades: readonly Grade[]): Column[] {
  const titles = new Set(grades.flatMap(({ columns = {} }) => Object.keys(columns)));
  const files = grades.some(({ file, name }) => file !== undefined && file !== name);
  const own = new Set(COLUMNS.concat(files ? "File" : []));
  return [
    ...[...titles].map((title) =>
      column(own.has(title) ? `${title} (as given)` : title, ({ columns = {} }) =>
        Object.hasOwn(columns, title) ? columns[title] : "",
      ),
    ),
    ...(files ? [column("File", ({ file }) => file)] : []),
  ];
}

/** The header, then a row for each grade. The first five columns are always the same. */
export function rowsOf(grades: readonly Grade[]): string[][] {
  const columns = [...FIXED, ...keptColumns(grades)];
  return [columns.map(({ title }) => title), ...grades.map((grade) => columns.map(({ cellOf }) => cellOf(grade)))];
}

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
  `${csvFormatRows(rowsOf(grades).map((row) => row.map(asText)))}\n`;
