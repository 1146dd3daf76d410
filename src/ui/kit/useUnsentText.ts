import { useRef, useState } from "react";
import { app, useDocument } from "./app";

interface UnsentText {
  readonly text: string;
  /** Has what `set` was given even before the next render. */
  readonly latest: () => string;
  readonly set: (text: string) => void;
  readonly clear: () => void;
}

/** A dialog's text, which outlasts Esc and a reload until it is cleared. `name` names the field within the open work. */
export function useUnsentText(name: string, initial: string): UnsentText {
  const key = useDocument(({ workId }) => `zenscope.unsent.${JSON.stringify([workId, name, initial])}`);
  const { session } = app.environment;
  const [text, setText] = useState(() => session.getItem(key) ?? initial);
  const latest = useRef(text);
  return {
    text,
    latest: () => latest.current,
    set(typed) {
      latest.current = typed;
      session.setItem(key, typed);
      setText(typed);
    },
    clear: () => session.removeItem(key),
  };
}
