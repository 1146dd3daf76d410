import { lazy, type ReactNode, Suspense, type SyntheticEvent, useId, useState } from "react";
import { type GlossaryWord, splitAtGlossaryWords } from "../../explain/glossaryWords";

const Meaning = lazy(() => import("./Meaning"));

function Word({ word, text }: { readonly word: GlossaryWord; readonly text: string }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const id = useId();
  const show = ({ currentTarget }: SyntheticEvent<HTMLElement>): void => setAnchor(currentTarget);
  const hide = (): void => setAnchor(null);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it does nothing but show its own description
    <span
      tabIndex={0}
      data-word={word}
      aria-describedby={anchor ? id : undefined}
      className="relative cursor-help underline decoration-edge decoration-dotted decoration-1 underline-offset-[0.2em]"
      onMouseEnter={show}
      onMouseLeave={hide}
      onFocus={show}
      onBlur={hide}
    >
      {text}
      {anchor && (
        <Suspense>
          <Meaning id={id} word={word} anchor={anchor} onDismiss={hide} />
        </Suspense>
      )}
    </span>
  );
}

/** The text, in which the first use of each glossary word shows its meaning on hover, focus or tap. */
export function Explained({ text }: { readonly text: string }): ReactNode {
  return splitAtGlossaryWords(text).map((piece) =>
    // Keyed by the whole text, so that a meaning closes when its word moves.
    piece.word ? <Word key={piece.word + text} word={piece.word} text={piece.text} /> : piece.text,
  );
}
