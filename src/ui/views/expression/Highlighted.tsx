import { Fragment, type ReactNode } from "react";
import type { Span } from "../../../expressions/errors";
import { highlightsOf } from "./tokens";

interface Props {
  readonly text: string;
  /** Each is drawn after its part of the text. */
  readonly values?: readonly (Span & { readonly text: string })[];
  readonly marks?: readonly Span[];
}

/** An expression's text in the editor's colours. A line breaks at a space or, failing that, at a dot or a bracket. */
export function Highlighted({ text, values = [], marks = [] }: Props): ReactNode {
  const highlights = highlightsOf(text);
  const breaks = [...text.matchAll(/(?=\.\D)|(?<=\()/g)].map(({ index }) => index);
  const words = [...text.matchAll(/\S+|\s+/g)].map(({ 0: word, index }) => ({ from: index, to: index + word.length }));
  const ends = [...words, ...highlights, ...values, ...marks].flatMap(({ from, to }) => [from, to]);
  const cuts = [...new Set([0, ...ends, ...breaks, text.length])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((to, index) => ({ from: cuts[index] as number, to }));
  const draw = ({ from, to }: Span): ReactNode => {
    const covers = (span: Span): boolean => span.from <= from && to <= span.to;
    return (
      <Fragment key={from}>
        {breaks.includes(from) && <wbr />}
        <span className={`${highlights.find(covers)?.className ?? ""} ${marks.some(covers) ? "bg-off/15" : ""}`}>
          {text.slice(from, to)}
        </span>
        {values.map(
          (value) =>
            value.to === to && (
              <span
                key={value.from}
                data-value
                className="ml-1 rounded-sm bg-line px-1 py-px font-sans text-xs font-semibold text-ink"
              >
                {value.text}
              </span>
            ),
        )}
      </Fragment>
    );
  };
  return words.map((word) => (
    <span key={word.from} className={text[word.from]?.trim() ? "inline-block max-w-full" : ""}>
      {pieces.filter(({ from }) => word.from <= from && from < word.to).map(draw)}
    </span>
  ));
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
