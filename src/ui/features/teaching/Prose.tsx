import type { ReactNode } from "react";

/** A lesson's text. A blank line parts paragraphs, and **this** is bold; all else stays as it was typed. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return text.split(/\n\s*\n/).map((paragraph, number) => (
    <p key={number} className="whitespace-pre-line">
      {paragraph
        .split(/\*\*([^*]+)\*\*/)
        .map((piece, at) => (at % 2 === 1 ? <strong key={at}>{piece}</strong> : piece))}
    </p>
  ));
}
