import PostalMime, { type Address, addressParser, decodeWords } from "postal-mime";
import { decodeText } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { shortened } from "../../scenario/text";
import { canonicalLink, holdsRun, type Line, linesOf } from "./lines";
import { isScenarioFile, type Submission, type Submissions, unclearOwner } from "./submission";

/** What one sender wrote. A forwarded or an answered mail within it is another. */
interface Mail {
  readonly sender: Address | undefined;
  readonly lines: Line[];
  readonly attachedAnswers: readonly string[];
}

const FROM = /^[ \t]*From:/i;
const HEADERS = /^(?:[\w-]+:(?:[ \t].*)?\r?\n(?:[ \t].*\r?\n)*)+/gm;

/** Where each mail begins that a mail program saved, as against one that was copied from its window. */
function startsOfSaved(text: string): number[] {
  const isSaved = (headers: string): boolean =>
    /^From:/im.test(headers) && /^(MIME-Version|Content-Type|Content-Transfer-Encoding):/im.test(headers);
  return [...text.matchAll(HEADERS)].filter(([headers]) => isSaved(headers)).map(({ index }) => index);
}

/** `first` has all that comes before a line that names a sender. */
function splitAtSenders(text: string, first: Mail): Mail[] {
  const mails = [first];
  for (const line of linesOf(text)) {
    const [start = ""] = line.texts;
    if (FROM.test(start)) {
      mails.push({ sender: addressParser(decodeWords(start.replace(FROM, "")))[0], lines: [], attachedAnswers: [] });
    }
    mails.at(-1)?.lines.push(line);
  }
  return mails;
}

async function readSaved(source: string): Promise<Mail[]> {
  const { from, subject, text, html, attachments } = await PostalMime.parse(source).catch((error: Error) => {
    throw new InputError(`A mail cannot be read: ${error.message}`);
  });
  const attachedAnswers = attachments
    .filter(({ filename }) => /\.(json|txt)$/i.test(filename ?? ""))
    .map(({ content }) => (typeof content === "string" ? content : decodeText(content)))
    .flatMap((content) => (isScenarioFile(content) ? content : runsIn(linesOf(content))));
  return splitAtSenders(`${subject ?? ""}\n${text ?? html ?? ""}`, { sender: from, lines: [], attachedAnswers });
}

/** A quoted link is someone else's, and an address with no run in it is most likely a signature's. */
function runsIn(lines: readonly Line[]): string[] {
  const links = lines.flatMap(({ links, texts }) => (/^\s*>/.test(texts[0] ?? "") ? [] : links.filter(holdsRun)));
  return [...new Map(links.map((link) => [canonicalLink(link), link])).values()];
}

function submissionsOf({ sender, lines, attachedAnswers }: Mail): Submission[] {
  const answers = [...runsIn(lines), ...attachedAnswers];
  const name = shortened((sender?.name || sender?.address || "").normalize(), LIMITS.nameLength);
  if (!name && answers.length > 0) throw unclearOwner("Among the mails is a link with no “From:” and sender above it.");
  if (!name) return [];
  const columns = sender?.address ? { Address: sender.address } : undefined;
  return (answers.length > 0 ? answers : [""]).map((text) => ({ name, text, columns }));
}

/** Each mail's answers, under its sender. */
export async function readMails(text: string): Promise<Submissions> {
  const starts = startsOfSaved(text);
  const copied = splitAtSenders(text.slice(0, starts[0]), { sender: undefined, lines: [], attachedAnswers: [] });
  const saved = await Promise.all(starts.map((start, at) => readSaved(text.slice(start, starts[at + 1]))));
  return { submissions: [...copied, ...saved.flat()].flatMap(submissionsOf), remarks: [] };
}
