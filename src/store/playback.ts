import { createActor, setup } from "xstate";
import { currentDocument, goTo, useDocument } from "./document";

const STEP_MS = 1100;
/** A step with a note stays long enough to be read. */
const NOTE_MS_PER_CHARACTER = 45;

const isAtEnd = (): boolean => currentDocument().cursor >= currentDocument().run.steps.length;

/** Play replays the steps that exist; it never makes one. */
const playbackMachine = setup({
  types: { events: {} as { type: "toggle" } | { type: "pause" } },
  guards: { isAtEnd },
  delays: {
    step: () => STEP_MS + Math.min(8000, (currentDocument().frame.step?.note?.length ?? 0) * NOTE_MS_PER_CHARACTER),
  },
  actions: { rewind: () => goTo(0), forward: () => goTo(currentDocument().cursor + 1) },
}).createMachine({
  initial: "paused",
  states: {
    paused: {
      on: {
        toggle: [
          { guard: "isAtEnd", target: "playing", actions: "rewind" },
          { target: "playing", actions: "forward" },
        ],
      },
    },
    playing: {
      on: { toggle: "paused", pause: "paused" },
      after: {
        step: [
          { guard: "isAtEnd", target: "paused" },
          { target: "playing", reenter: true, actions: "forward" },
        ],
      },
    },
  },
});

export const playback = createActor(playbackMachine).start();

useDocument.subscribe((now, before) => {
  if (now.scenario !== before.scenario || (now.cursor < before.cursor && now.cursor > 0))
    playback.send({ type: "pause" });
});
