import { checkSize } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { findLinks } from "../../scenario/link";
import { holdsRun, labelOf, linesOf } from "./lines";
import { readList } from "./list";
import { isScenarioFile, type Submission, type Submissions } from "./submission";

/** Answers as a teacher has them: pasted, or in a file. */
export interface AnswerText {
  readonly text: string;
  readonly file?: string;
}

/** A file that gives no text, such as a PDF. It costs only its owner's grade. */
export interface UnreadFile {
  readonly file: string;
  readonly problem: string;
}

const only = (submission: Submission): Submissions => ({ submissions: [submission], remarks: [] });

/** What has no name of its own goes under its file's. */
const ownedBy = (file: string, { submissions, remarks }: Submissions): Submissions => ({
  submissions: submissions.map((submission) => ({ ...submission, name: submission.name || file })),
  remarks,
});

async function read({ text, file }: AnswerText): Promise<Submissions> {
  checkSize(text.length);
  if (isScenarioFile(text)) return only({ name: file ?? "", text });
  const readMails = async (): Promise<Submissions> => (await import("./mail")).readMails(text);
  const firstSender = text.search(/^[ \t]*From:/im);
  if (firstSender >= 0 && findLinks(text.slice(0, firstSender)).length === 0) return readMails();
  const table =
    /[\t;,|]/.test(text) && /[\r\n]/.test(text.trim()) && (await import("./spreadsheet")).readSpreadsheet(text);
  if (table) return table;
  if (firstSender >= 0) return readMails();

  const lines = linesOf(text);
  const links = lines.flatMap(({ links }) => links);
  if (links.length === 0) return file === undefined ? { submissions: [], remarks: [] } : only({ name: file, text });
  const runs = links.filter(holdsRun);
  const [link = ""] = runs.length > 0 ? runs : links;
  if (file === undefined) return readList(lines);
  if (runs.length > 1) return ownedBy(file, readList(lines));
  // A file with one run is its owner's, whatever words stand around the link.
  const beside = lines
    .find((line) => line.links.includes(link))
    ?.texts.map(labelOf)
    .find(Boolean);
  return only({ name: file, text: link, columns: beside ? { "Beside the link": beside } : undefined });
}

/** Every answer under its owner. Where that is not clear it throws, with the reason. */
export async function submissionsIn(answers: readonly (AnswerText | UnreadFile)[]): Promise<Submissions> {
  const submissions: Submission[] = [];
  const remarks: string[] = [];
  for (const answer of answers) {
    if ("problem" in answer) {
      submissions.push({ ...answer, name: answer.file, text: "" });
      continue;
    }
    const { text, file } = answer;
    const about = (message: string): string => (file === undefined ? message : `${file}: ${message}`);
    const found = await read({ text: text.replace(/^\uFEFF/, ""), file }).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(about(error.message)) : error;
    });
    submissions.push(...found.submissions.map((submission) => ({ ...submission, file })));
    remarks.push(...found.remarks.map(about));
  }
  if (submissions.length === 0) throw new InputError("There is no link among the answers.");
  return { submissions, remarks };
}
