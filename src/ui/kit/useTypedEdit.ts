import { type ChangeEvent, type DOMAttributes, type KeyboardEvent, useEffect } from "react";
import type { Scenario } from "../../scenario/scenario";
import { app } from "./app";

type Change = (scenario: Scenario, text: string) => Scenario;
type TextControl = HTMLInputElement | HTMLTextAreaElement;

/** Handlers for an uncontrolled field whose text becomes one edit, however the field or the page is left. */
export function useTypedEdit(change: Change): DOMAttributes<TextControl> {
  useEffect(() => app.document.finishTyping, []);
  return {
    onChange: ({ target: { value } }: ChangeEvent<TextControl>) =>
      app.document.noteTyping((scenario) => change(scenario, value)),
    onBlur: app.document.finishTyping,
  };
}

/** The same for a name: Enter ends it, and Esc takes it back. */
export function useRename(name: string, change: Change): DOMAttributes<HTMLInputElement> {
  return {
    ...useTypedEdit(change),
    onBlur({ target }) {
      app.document.finishTyping();
      // A name that is taken replaces the field; one that is refused leaves the old name.
      target.value = name;
    },
    onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
      const { key, currentTarget: field, nativeEvent } = event;
      if (nativeEvent.isComposing || (key !== "Enter" && key !== "Escape")) return;
      if (key === "Escape") app.document.cancelTyping();
      // The dialog around it stays open.
      if (field.value !== name) event.preventDefault();
      field.blur();
    },
  };
}
