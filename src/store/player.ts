import { type ActorRefFrom, assign, createActor, fromCallback, setup } from "xstate";
import type { Frame } from "../engine/frame";
import type { Position } from "../scenario/link";
import { type App, perApp } from "./app";
import { type DocumentState, documentOf } from "./document";

const REPLAY_STEP_MS = 1100;
/** A step with a note stays long enough to be read. */
const NOTE_MS_PER_CHARACTER = 45;
const LONGEST_NOTE_MS = 8000;
const LESSON_STEP_MS = 700;
/** Many steps on the way to a note, or in a solution, go faster so as to fit in this. */
const LONGEST_PASSAGE_MS = 10_000;
/** A hidden tab gets no animation frames, and must not make up for them when it is shown again. */
const LONGEST_FRAME_MS = 100;

/** Pauses the player at the first new frame for which it holds. */
export type StopCondition = (frame: Frame) => boolean;

/** Makes the steps of a live run. It comes with the event, so that the player does not load the autopilot. */
export interface StepSource {
  /** Makes the steps of so many milliseconds on the screen, and appends them soon. False if the run should pause. */
  advance(milliseconds: number): boolean;
  /** Appends the steps that are still waiting. */
  flush(): void;
  /** Whether the open run still goes through the last step that it made, and the cursor is not before that. */
  isOnTrack(): boolean;
}

export type PlayerEvent =
  | { type: "pause" }
  /** Replays the steps that exist, from the start if the cursor is at the end. */
  | { type: "replay"; until?: StopCondition }
  | { type: "toggleReplay" }
  | { type: "runLive"; source: StepSource }
  /** Shows a lesson's scenario, and plays its steps from the cursor to the end. */
  | { type: "showPage"; position: Position }
  /** Plays on to a later step, at the pace of a lesson. */
  | { type: "playTo"; cursor: number }
  | { type: "documentChanged"; now: DocumentState; before: DocumentState };

interface Context {
  readonly until: StopCondition | null;
  readonly source: StepSource | null;
  /** Where the lesson has put the cursor. If the document is anywhere else, the user has taken over. */
  readonly position: Position;
  /** The step at which the lesson stops playing, and how long it shows each one before. */
  readonly end: number;
  readonly stepMs: number;
}

const animationLoop = fromCallback<PlayerEvent, { app: App; source: StepSource | null }>(
  ({ input: { app, source }, sendBack }) => {
    const { clock } = app.environment;
    let previous: number | null = null;
    const onFrame = (time: number): void => {
      request = clock.requestAnimationFrame(onFrame);
      try {
        if (!source?.advance(Math.min(LONGEST_FRAME_MS, time - (previous ?? time)))) sendBack({ type: "pause" });
      } catch (error) {
        app.notices.reportError(error);
        sendBack({ type: "pause" });
      }
      previous = time;
    };
    let request = clock.requestAnimationFrame(onFrame);
    return () => {
      clock.cancelAnimationFrame(request);
      source?.flush();
    };
  },
);

const isAtEnd = ({ scenario, cursor }: Position): boolean => cursor >= scenario.steps.length;

const passage = (position: Position, end = position.scenario.steps.length): Omit<Context, "until" | "source"> => ({
  position,
  end,
  stepMs: Math.min(LESSON_STEP_MS, LONGEST_PASSAGE_MS / Math.max(1, end - position.cursor)),
});

/** The machine that owns the cursor. It is in one mode at a time, so entering one ends the other's timers. */
function playerMachine(app: App) {
  const { getState, setState, goTo } = app.document;
  return setup({
    types: { context: {} as Context, events: {} as PlayerEvent },
    actors: { animationLoop },
    delays: {
      lessonStep: ({ context }) => context.stepMs,
      replayStep: () =>
        REPLAY_STEP_MS + Math.min(LONGEST_NOTE_MS, (getState().frame.step?.note?.length ?? 0) * NOTE_MS_PER_CHARACTER),
    },
    actions: {
      forwardOrRewind: () => goTo(isAtEnd(getState()) ? 0 : getState().cursor + 1),
    },
  }).createMachine({
    context: () => ({ until: null, source: null, ...passage(getState()) }),
    initial: "manual",
    on: {
      pause: ".manual",
      replay: {
        target: ".replaying",
        actions: [assign(({ event }) => ({ until: event.until ?? null })), "forwardOrRewind"],
      },
      toggleReplay: { target: ".replaying", actions: [assign({ until: null }), "forwardOrRewind"] },
      runLive: { target: ".live", actions: assign({ source: ({ event }) => event.source }) },
      playTo: {
        target: ".lesson",
        actions: [
          assign(({ event }) =>
            passage({ scenario: getState().scenario, cursor: getState().cursor + 1 }, event.cursor),
          ),
          ({ context }) => goTo(context.position.cursor),
        ],
      },
      showPage: {
        target: ".lesson",
        actions: [
          assign(({ event }) => passage(event.position)),
          // Not an edit: it is no step of undo, and a built-in lesson stays out of recent work.
          ({ event }) => setState(documentOf(event.position, getState().workId, getState().isPristine)),
        ],
      },
    },
    states: {
      manual: {},
      replaying: {
        on: {
          toggleReplay: "manual",
          documentChanged: {
            // Skipping ahead, or going to the start, plays on from there.
            guard: ({ context, event: { now, before } }) =>
              now.scenario !== before.scenario ||
              (now.cursor < before.cursor && now.cursor > 0) ||
              Boolean(context.until?.(now.frame)),
            target: "manual",
          },
        },
        after: {
          replayStep: [
            { guard: () => isAtEnd(getState()), target: "manual" },
            { target: "replaying", reenter: true, actions: "forwardOrRewind" },
          ],
        },
      },
      live: {
        invoke: { src: "animationLoop", input: ({ context }) => ({ app, source: context.source }) },
        on: {
          documentChanged: {
            // Going back, undoing or opening other work ends the live run. Steps added by hand do not.
            guard: ({ context, event: { now, before } }) =>
              now.frame !== before.frame &&
              ((now.scenario === before.scenario && now.cursor !== before.cursor) || !context.source?.isOnTrack()),
            target: "manual",
          },
        },
      },
      lesson: {
        always: { guard: ({ context }) => context.position.cursor >= context.end, target: "manual" },
        on: {
          documentChanged: {
            guard: ({ context: { position } }) =>
              getState().scenario !== position.scenario || getState().cursor !== position.cursor,
            target: "manual",
          },
        },
        after: {
          lessonStep: {
            target: "lesson",
            reenter: true,
            actions: [
              assign({ position: ({ context: { position } }) => ({ ...position, cursor: position.cursor + 1 }) }),
              ({ context }) => goTo(context.position.cursor),
            ],
          },
        },
      },
    },
  });
}

export const playerOf = perApp((app): ActorRefFrom<ReturnType<typeof playerMachine>> => {
  const player = createActor(playerMachine(app), { clock: app.environment.clock });
  player.subscribe(({ value: mode }) => {
    if (mode !== app.view.getState().mode) app.view.setState({ mode });
  });
  app.document.subscribe((now, before) => player.send({ type: "documentChanged", now, before }));
  return player.start();
});
