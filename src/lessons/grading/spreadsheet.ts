import Papa from "papaparse";
import { LIMITS } from "../../scenario/limits";
import { shortened } from "../../scenario/text";
import { canonicalLink, checkCount, holdsRun, labelOf, linesOf, linksIn } from "./lines";
import { type Submission, type Submissions, unclearOwner } from "./submission";

type Row = readonly string[];

interface Table {
  /** Null if the first row is a student's. */
  readonly header: Row | null;
  readonly rows: readonly Row[];
  readonly linkColumn: number;
  readonly hasOpenQuote: boolean;
}

const DELIMITERS = ["\t", ";", ",", "|"];

/** The titles that forms and course platforms give a name or its parts, best first. */
const NAME_TITLES = [
  [/^((what is|your|student(['’]s)?|full) )*name[?:]?$|^student$/i],
  [/^(first|given) ?name$/i, /^(last|family|sur) ?name$/i],
  [/^(e-?mail( address)?|username)$/i],
];

function isLinkAlone(cell: string): boolean {
  const lines = holdsRun(cell) ? linesOf(cell) : [];
  return lines.length > 0 && lines.every(({ texts }) => !texts.some(labelOf));
}

const filledIn = (row: Row): number => row.filter((cell) => cell !== "").length;

function tableIn(text: string, delimiter: string): Table | null {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), {
    delimiter,
    transform: (cell) => cell.trim().normalize(),
  });
  const all = data.filter((row) => row.some(labelOf));
  const sample = all.find((row) => row.length > 1 && row.some(isLinkAlone));
  if (!sample) return null;
  const linkColumn = sample.findIndex(isLinkAlone);
  // Any rows above the header are titles.
  const firstAnswer = all.findIndex((row) => row.some(holdsRun));
  const headerAt = all.slice(0, firstAnswer).findIndex((row) => row[linkColumn] && filledIn(row) > 1);
  const hasOpenQuote = errors.some(({ type }) => type === "Quotes");
  const header = all[headerAt] ?? null;
  const rows = all.slice(headerAt + 1);
  const isRegular = (row: Row): boolean =>
    row.length === sample.length && row.every((cell, column) => column === linkColumn || !holdsRun(cell));
  return header || rows.every(isRegular) ? { header, rows, linkColumn, hasOpenQuote } : null;
}

function checkRow(row: Row, { header, linkColumn }: Table): void {
  const about = `The row that begins “${shortened(row.find(Boolean) ?? "", 40)}”`;
  if (row.some((cell, column) => column !== linkColumn && holdsRun(cell))) {
    throw unclearOwner(
      `${about} has a link outside the column “${header?.[linkColumn]}”. Keep the links in one column.`,
    );
  }
  if (header && filledIn(row.slice(header.length)) > 0) {
    throw unclearOwner(`${about} has more cells than the header. Put a cell that holds a separator in quotes.`);
  }
}

/** Every column but the links' and the empty ones, each under a title of its own. */
function keptColumns({ header, rows, linkColumn }: Table): Map<string, number> {
  const kept = new Map<string, number>();
  for (const [column, cell] of (header ?? rows[0] ?? []).entries()) {
    if (column === linkColumn || !rows.some((row) => row[column])) continue;
    const title = (header && shortened(cell, LIMITS.nameLength)) || `Column ${column + 1}`;
    kept.set(kept.has(title) ? `${title} (${column + 1})` : title, column);
  }
  return kept;
}

/** The columns that hold the name: none if no title says so, and all if there is no header. */
function nameTitles(titles: readonly string[], hasHeader: boolean): readonly string[] {
  const known = NAME_TITLES.map((parts) => parts.flatMap((part) => titles.find((title) => part.test(title)) ?? []));
  return known.find((found) => found.length > 0) ?? (hasHeader ? [] : titles);
}

/** The answers in a cell: each of its runs once, or else the cell as it is. */
function answersIn(cell = ""): string[] {
  const runs = new Map(linksIn(cell).map((link) => [canonicalLink(link), link]));
  return holdsRun(cell) && runs.size > 0 ? [...runs.values()].filter(holdsRun) : [cell];
}

/** One answer for each row, with the row's other cells. Null if the text is no table with a column of links. */
export function readSpreadsheet(text: string): Submissions | null {
  const table = DELIMITERS.reduce<Table | null>((found, delimiter) => found ?? tableIn(text, delimiter), null);
  if (!table) return null;
  if (table.hasOpenQuote) throw unclearOwner("A quote in the table is out of place, so its rows run together.");
  checkCount(table.rows.length);
  const kept = keptColumns(table);
  const naming = nameTitles([...kept.keys()], table.header !== null);
  const others = [...kept].filter(([title]) => table.header && !/^name$/i.test(title));
  const submissions = table.rows.flatMap((row): Submission[] => {
    checkRow(row, table);
    const parts = naming.flatMap((title) => row[kept.get(title) ?? -1] || []);
    const name = shortened(parts.join(table.header ? " " : ", ").replace(/\s+/g, " "), LIMITS.nameLength);
    const cells = others.map(([title, column]) => [title, row[column] ?? ""] as const);
    const columns = cells.length > 0 ? Object.fromEntries(cells) : undefined;
    return answersIn(row[table.linkColumn]).map((answer) => ({ name, text: answer, columns }));
  });
  return { submissions, remarks: [] };
}
