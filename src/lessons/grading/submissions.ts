import { checkSize } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { formatCount, shortened } from "../../scenario/text";

/** One answer, as it was handed in. */
export interface Submission {
  readonly name: string;
  /** A link as it was pasted, or the text of a scenario file. */
  readonly text: string;
}

export const isScenarioFile = (text: string): boolean => /^\s*\{/.test(text);

const MAX_SUBMISSIONS = 2000;

// What mail and chat may put between any two characters of a link; `readLink` takes it out again.
const GAP = String.raw`(?:=\r?\n|[\s>\\\u00ad\u200b]){0,20}`;
const DOT = String.raw`(?:\.|%(?:25)*2e)`;
const NUMBER = String.raw`(?:\d${GAP}){1,9}`;
const START = `(?:#|%(?:25)*23)${GAP}v${GAP}${NUMBER}${DOT}`;
const WHOLE = String.raw`${GAP}${NUMBER}${DOT}(?:(?!%(?:25)*23)[\w\-\s>=\\%\u00ad\u200b])*?${DOT}${GAP}z(?![a-z0-9])(?:&\S*)?`;
const BROKEN = String.raw`[^\s#]*(?:\r?\n[> ]*[\w.-]{40,})*`;
const ADDRESS = String.raw`https?://[^\s#]{0,2000}?(?:\r?\n[> ]*(?!https?:)[^\s#]{0,200}?)?`;

/** A whole link; or else a broken one, or an address with no run in it, which must not go missing in silence. */
const LINK = new RegExp(String.raw`(?:${ADDRESS})?${START}(?:${WHOLE}|${BROKEN})|https?://\S+`, "gi");

function nameIn(line = ""): string {
  const words = line.slice(-1000).replace(/^[\s"<>()[\],;:|*=–—-]+|[\s"<>()[\],;:|*=–—-]+$/g, "");
  return /[\p{L}\p{N}]/u.test(words)
    ? shortened(words.replace(/"?[\t,;]"?\s*|\s+/g, tidySeparator), LIMITS.nameLength)
    : "";
}

const tidySeparator = (found: string): string => (/[\t,;]/.test(found) ? ", " : " ");

/** The links in a pasted text, each under the name that stands beside it, or else on the line above. */
function linksIn(text: string): Submission[] {
  const links: string[] = [];
  /** The lines between one link and the next. There is one more gap than there are links. */
  const gaps: string[][] = [];
  let end = 0;
  for (const { 0: link, index } of text.matchAll(LINK)) {
    const gap = text.slice(end, index).split("\n");
    end = index + link.length;
    // Mail and Markdown write a link twice in a row.
    if (gap.length === 1 && !nameIn(gap[0]) && link === links.at(-1)) continue;
    if (links.push(link) > MAX_SUBMISSIONS) {
      throw new InputError(`This holds over ${formatCount(MAX_SUBMISSIONS)} links. Grade them in smaller batches.`);
    }
    gaps.push(gap);
  }
  gaps.push(text.slice(end).split("\n"));
  const named = (lines: readonly string[] = []): string[] => lines.map(nameIn).filter(Boolean);
  const areNamesBelow = named(gaps[0]).length === 0 && gaps.slice(1).every((gap) => named(gap.slice(1)).length > 0);
  return links.map((link, at) => {
    const [before = [], after = []] = [gaps[at], gaps[at + 1]];
    const isLast = at === links.length - 1;
    const beside = nameIn(before.at(-1)) || (after.length > 1 || isLast ? nameIn(after[0]) : "");
    const apart = areNamesBelow ? named(after.slice(1))[0] : named(before.slice(at === 0 ? 0 : 1)).at(-1);
    return { name: beside || apart || "", text: link };
  });
}

/** A scenario file is one answer. A file with no name or no link in it is listed under its own name. */
export function submissionsIn(text: string, fileName?: string): Submission[] {
  checkSize(text.length);
  const found = isScenarioFile(text) ? [] : linksIn(text);
  if (found.length === 0) return fileName || isScenarioFile(text) ? [{ name: fileName ?? "", text }] : [];
  return found.map(({ name, text }) => ({ name: name || fileName || "", text }));
}
