import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { findLinks } from "../../scenario/link";
import { formatCount, shortened } from "../../scenario/text";

// What mail and chat may put between any two characters of a link; `readLink` takes it out again.
const GAP = String.raw`(?:=\r?\n|[\s>\\\u00ad\u200b]){0,20}`;
const DOT = String.raw`(?:\.|%(?:25)*2e)`;
const NUMBER = String.raw`(?:\d${GAP}){1,9}`;
const START = `(?:#|%(?:25)*23)${GAP}v${GAP}${NUMBER}${DOT}`;
const WHOLE = String.raw`${GAP}${NUMBER}${DOT}(?:(?!%(?:25)*23)[\w\-\s>=\\%\u00ad\u200b])*?${DOT}${GAP}z(?![a-z0-9])(?:&[^\s,;"]*)?`;
const BROKEN = String.raw`[^\s#,;"<]*(?:\r?\n[> ]*[\w.-]{40,})*`;
const ADDRESS = String.raw`https?://[^\s#,;"<]{0,2000}?(?:\r?\n[> ]*(?!https?:)[^\s#,;"<:]{0,200}?)?`;

/** A whole link; or else a broken one, or an address with no run in it, which must not go missing in silence. */
const LINK = new RegExp(String.raw`(?:${ADDRESS})?${START}(?:${WHOLE}|${BROKEN})|https?://[^\s,;"<]+`, "gi");

/** What stands between a link and its repetition, as mail and Markdown write one: `a<a>`, `[a](a)`. */
const BEFORE_REPETITION = /^[ \t<>()[\]]*(\r?\n[> ]*[<([])?$/;

const MAX_ANSWERS = 2000;

export function checkCount(answers: number): void {
  if (answers <= MAX_ANSWERS) return;
  throw new InputError(`This holds over ${formatCount(MAX_ANSWERS)} links. Grade them in smaller batches.`);
}

/** A line of text, with each link whole even where it was wrapped. */
export interface Line {
  readonly links: readonly string[];
  /** Before, between and after the links, so one more than they. */
  readonly texts: readonly string[];
}

export const holdsRun = (link: string): boolean => findLinks(link).length > 0;

/** The same for a link and for a mail filter's redirect to it. */
export const canonicalLink = (link: string): string => findLinks(link)[0] ?? link;

export function linesOf(text: string): Line[] {
  let line = { links: [] as string[], texts: [] as string[] };
  const lines = [line];
  const addText = (gap: string): void => {
    for (const [at, part] of gap.split(/\r\n?|\n/).entries()) {
      if (at > 0) {
        line = { links: [], texts: [] };
        lines.push(line);
      }
      line.texts.push(part);
    }
  };
  let [end, count] = [0, 0];
  for (const { 0: link, index } of text.matchAll(LINK)) {
    const [gap, last] = [text.slice(end, index), line.links.at(-1)];
    end = index + link.length;
    if (last && BEFORE_REPETITION.test(gap) && canonicalLink(last) === canonicalLink(link)) continue;
    checkCount(++count);
    addText(gap);
    line.links.push(link);
  }
  addText(text.slice(end));
  return lines;
}

export const linksIn = (text: string): string[] => linesOf(text).flatMap(({ links }) => links);

/** A text without the punctuation around it. Empty if it has no letter or digit. */
export function labelOf(text = ""): string {
  const words = text.slice(-1000).replace(/^[\s"<>()[\],;:|*•=–—-]+|[\s"<>()[\],;:|*=–—-]+$/g, "");
  return /[\p{L}\p{N}]/u.test(words) ? shortened(words.normalize().replace(/\s+/g, " "), LIMITS.nameLength) : "";
}
