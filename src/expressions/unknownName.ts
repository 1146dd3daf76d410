import { closest, distance } from "fastest-levenshtein";
import { ExpressionError, type Suggestion } from "./errors";
import type { Name } from "./parse";

function likelyName(written: string, names: readonly string[]): string | undefined {
  const word = written.toLowerCase();
  const nearest = closest(written, names);
  return (
    names.find((name) => name.toLowerCase() === word) ??
    names.find((name) => name.toLowerCase().endsWith(word) && word.length > 3) ??
    (nearest && distance(word, nearest.toLowerCase()) <= Math.max(1, nearest.length / 3) ? nearest : undefined)
  );
}

/** `problem` is a sentence without its end. */
export function unknownName(problem: string, written: Name, known: readonly Suggestion[]): ExpressionError {
  const namesOf = (list: readonly Suggestion[]): string[] => list.map(({ name }) => name);
  const likely = likelyName(written.name, namesOf(known));
  const values = known.filter(({ kind }) => kind === "value");
  const listed = namesOf(values.length > 1 ? values : known).map((name) => `\`${name}\``);
  const otherwise = listed.length > 0 ? `. Use one of ${listed.join(", ")}.` : ".";
  return new ExpressionError(problem + (likely ? `; did you mean \`${likely}\`?` : otherwise), written, known);
}
