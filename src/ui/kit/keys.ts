import { currentDocument } from "./app";
import { isFocusFromPointer } from "./pointer";
import { allCommands, canRun } from "./registry";
import { useSurfaces } from "./surfaces";
import { holdForForm } from "./typeAhead";

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shift is already part of a character such as “?”.
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const modifiers = `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${shiftKey && !isSymbol ? "Shift+" : ""}`;
  return modifiers + (key.length === 1 ? key.toLowerCase() : key);
}

const isInEditor = (target: Element): boolean => target.closest("[contenteditable]") !== null;

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  (target.matches("textarea, select, input:not([type=checkbox], [type=button])") || isInEditor(target));

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=file])";

/** Whether a key is meant for the element that has the focus, and so is no shortcut. */
function isForFocused(chord: string, target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("[role=menu]")) return /^(Arrow\w+|Page\w+|[\p{L}\d ])$/u.test(chord);
  if (chord === " " && isFocusFromPointer()) return target.matches(TEXT_FIELD) || isInEditor(target);
  if (isTyping(target)) return true;
  if (chord === " " || chord === "Enter") return target.matches("button, summary, a, input");
  // Whoever types in a form has missed its field, and must not set off a step.
  return /^(Shift\+)?[\p{L}\d]$/u.test(chord) && target.closest("form") !== null;
}

export function handleKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || !event.key || useSurfaces.getState().dialog) return;
  const chord = chordOf(event);
  if (holdForForm(event) || isForFocused(chord, event.target)) return;
  const command = allCommands().find((other) => other.keys?.includes(chord) && canRun(other, currentDocument()));
  // Even with nothing to play, Space must not press the button that was clicked last.
  if (command || (chord === " " && event.target !== document.body)) event.preventDefault();
  if (!(chord === " " && event.repeat)) command?.run();
}

const KEY_NAMES: Readonly<Record<string, string>> = {
  Mod: /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  " ": "Space",
};

export function keyName(chord: string): string {
  return chord
    .split(/\+(?=.)/)
    .map((part) => KEY_NAMES[part] ?? (part.length === 1 ? part.toUpperCase() : part))
    .join("+");
}
