import { app } from "../../kit/app";
import type { Command } from "../../kit/feature";
import { showScreen, useSurfaces } from "../../kit/surfaces";
import { PRESENT_SCREEN } from "./presenting.feature";

const isPresenting = (): boolean => useSurfaces.getState().screen === PRESENT_SCREEN;

function noteJump(id: string, title: string, key: string, move: "toNextNote" | "toPreviousNote"): Command {
  const run = (): void => void import("../../../store/notes").then((notes) => notes[move](app));
  // After a lesson's commands with these keys, and before the steps'.
  return { id, title, group: "Teach", keys: [key], order: 43, isEnabled: isPresenting, run };
}

export const commands: readonly Command[] = [
  noteJump("nextNote", "While presenting: play on to the next note", "PageDown", "toNextNote"),
  noteJump("previousNote", "While presenting: go back to the note before", "PageUp", "toPreviousNote"),
  {
    id: "present",
    title: "Present",
    group: "Teach",
    keys: ["p"],
    place: "header",
    order: 50,
    run: () => showScreen(isPresenting() ? null : PRESENT_SCREEN),
  },
  {
    id: "stopPresenting",
    title: "Stop presenting",
    group: "Teach",
    keys: ["Escape"],
    order: 51,
    isEnabled: isPresenting,
    run: () => showScreen(null),
  },
];
