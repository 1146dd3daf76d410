import { currentDocument } from "../../store/document";
import { allCommands, canRun } from "./registry";
import { useSurfaces } from "./surfaces";

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shift is already part of a character such as “?”.
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const modifiers = `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${shiftKey && !isSymbol ? "Shift+" : ""}`;
  return modifiers + (key.length === 1 ? key.toLowerCase() : key);
}

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=button])");

export function handleKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || !event.key || useSurfaces.getState().dialog || isTyping(event.target)) return;
  const chord = chordOf(event);
  const pressesControl =
    (chord === " " || chord === "Enter") && (event.target as Element).matches("button, summary, a, input");
  if (pressesControl) return;
  const command = allCommands().find((other) => other.keys?.includes(chord) && canRun(other, currentDocument()));
  if (!command) return;
  event.preventDefault();
  command.run();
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
