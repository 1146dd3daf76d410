import { printable } from "../../scenario/text";

export const string = (text: string): string => `"${printable(text.replace(/["\\]/g, "\\$&"))}"`;

/** Users' text goes in line comments only, since with its line breaks escaped it cannot end one. */
export const comment = (text: string): string => `-- ${printable(text)}`;

export const int = (number: number): string => (number < 0 ? `(${number})` : String(number));

export const list = (items: readonly (string | number)[]): string => `[${items.join(", ")}]`;

const WIDTH = 110;

/** Words in lines of a readable width, each line after the first indented further. */
export function wrapped(words: readonly string[], indent: string): string {
  const lines: string[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + word.length < WIDTH) lines[lines.length - 1] = `${line} ${word}`;
    else lines.push(`${indent}${line === undefined ? "" : "  "}${word}`);
  }
  return lines.join("\n");
}

export function structure(name: string, type: string, fields: Readonly<Record<string, unknown>>): string {
  const entries = Object.entries(fields).map(([field, value]) => `${field} := ${value}`);
  const last = entries.length - 1;
  const words = entries.map((entry, at) => `${at === 0 ? "{ " : ""}${entry}${at === last ? " }" : ","}`);
  return `def ${name} : ${type} :=\n${wrapped(words, "  ")}`;
}
