import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { GLOSSARY } from "../../explain/glossary";
import type { GlossaryWord } from "../../explain/glossaryWords";

interface Props {
  readonly word: GlossaryWord;
  readonly anchor: HTMLElement;
  readonly onDismiss: () => void;
}

/** Under the word, or over it where there is no room; always on the screen. */
function place(tip: HTMLElement, anchor: HTMLElement): void {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${Math.max(0, Math.min(left - 16, document.documentElement.clientWidth - offsetWidth))}px`;
  tip.style.top = `${bottom + offsetHeight > innerHeight ? top - offsetHeight : bottom}px`;
}

/** A word's meaning. It is outside the sentence, so that it is neither announced nor copied with it. */
export default function Meaning({ word, anchor, onDismiss }: Props): ReactNode {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tip = element.current as HTMLElement;
    tip.showPopover();
    place(tip, anchor);
    anchor.setAttribute("aria-describedby", id);
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const dismissOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      onDismiss();
    };
    addEventListener("keydown", dismissOnEscape, options);
    addEventListener("scroll", () => place(tip, anchor), options);
    return () => {
      listening.abort();
      anchor.removeAttribute("aria-describedby");
    };
  }, [anchor, id, onDismiss]);
  return createPortal(
    <div
      ref={element}
      id={id}
      role="tooltip"
      popover="manual"
      className="inset-auto overflow-visible bg-transparent p-1.5"
    >
      <p className="w-max max-w-[min(24em,100vw-0.75rem)] rounded-xl bg-ink px-3 py-2 text-surface shadow-xl">
        <b className="inline-block first-letter:uppercase">{word}.</b> {GLOSSARY[word]}
      </p>
    </div>,
    anchor.closest("dialog, main, aside") ?? document.body,
  );
}
