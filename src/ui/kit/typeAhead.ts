// A form's code loads when it is first shown. Keys typed until then are meant for it, and are no shortcuts.

let typed = "";

/** Keeps the key if a form is loading, and says whether it did. */
export function holdForForm(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey } = event;
  if (ctrlKey || metaKey || !document.querySelector("[data-form]:empty")) return false;
  if (key.length === 1) typed += key;
  else if (key === "Backspace") typed = typed.slice(0, -1);
  else if (key !== "Enter") return false;
  event.preventDefault();
  return true;
}

/** Gives what was typed, once. */
export function takeTyped(): string {
  const text = typed;
  typed = "";
  return text;
}
