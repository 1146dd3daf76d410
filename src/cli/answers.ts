import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AnswerText, UnreadFile } from "../lessons/grading/submissions";
import { InputError } from "../scenario/inputError";
import { readArgument, withArgument } from "./input";

/** What systems and archivers leave in a folder. */
const NO_ANSWER = /^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;

/** Windows shells do not expand `*`, and a course's site may give each student a folder. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NO_ANSWER.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)))
    .sort();
}

async function readFile(file: string): Promise<AnswerText | UnreadFile> {
  try {
    return { file, text: await readArgument(file) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file, problem: error.message };
  }
}

/** The answers in links, files, folders and standard input. It throws if an argument names nothing, or none can be read. */
export async function readAnswers(args: readonly string[]): Promise<(AnswerText | UnreadFile)[]> {
  const answers: (AnswerText | UnreadFile)[] = [];
  for (const argument of args) {
    if (existsSync(argument)) {
      const files = statSync(argument).isDirectory() ? filesIn(argument) : [argument];
      for (const file of files) answers.push(await readFile(file));
    } else if (/^[^#]*\*[^#]*$/.test(argument)) {
      throw new InputError(`${argument}: There is no such file. To grade every file of a folder, give the folder.`);
    } else answers.push(await withArgument(argument, (text) => ({ text })));
  }
  const unread = answers.filter((answer) => "problem" in answer);
  if (unread[0] && unread.length === answers.length) throw new InputError(`${unread[0].file}: ${unread[0].problem}`);
  return answers;
}
