import type { ReactNode } from "react";
import { highlightsOf } from "./tokens";

/** An expression's text in the editor's colours. A long line breaks before a dot, not within a name. */
export function Highlighted({ text }: { readonly text: string }): ReactNode {
  const breakable = (from: number, to?: number): ReactNode[] =>
    [...text.slice(from, to).matchAll(/[.(]?[^.(]*/g)].flatMap(({ 0: piece, index }) =>
      piece[0] === "."
        ? [<wbr key={from + index} />, piece]
        : piece[0] === "("
          ? ["(", <wbr key={from + index} />, piece.slice(1)]
          : piece,
    );
  const highlights = highlightsOf(text);
  return [
    ...highlights.flatMap(({ from, to, className }, at) => [
      ...breakable(highlights[at - 1]?.to ?? 0, from),
      <span key={from} className={className}>
        {text.slice(from, to)}
      </span>,
    ]),
    ...breakable(highlights.at(-1)?.to ?? 0),
  ];
}

/** A sentence in which `this` is code. */
export function WithCode({ text }: { readonly text: string }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: piece, 1: code, index }) =>
    code ? (
      <code key={index} className="font-mono text-[0.92em]">
        {code}
      </code>
    ) : (
      piece
    ),
  );
}
