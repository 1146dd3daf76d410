import type { Span } from "../../../expressions/errors";

const TOKEN =
  /(?<literal>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b(?:\d+(?:\.\d+)?|true|false|null|NO_NODES)\b)|(?<call>[\w$]+(?=\s*\())|(?<=\.)[\w$]+|(?<name>[\w$]+)|(?<operator>[!&|?:=<>+*/-]+)/g;

const LOOKS: Readonly<Record<string, string>> = {
  literal: "text-literal",
  call: "text-call",
  name: "text-name",
  operator: "font-bold",
};

/** The parts of an expression's text that are coloured, whether or not it is well formed. */
export function highlightsOf(text: string): (Span & { readonly className: string })[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index, groups }) => {
    const className = Object.entries(LOOKS).find(([kind]) => groups?.[kind])?.[1];
    return className ? { from: index, to: index + token.length, className } : [];
  });
}
