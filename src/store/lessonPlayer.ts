import { assign, createActor, fromPromise, setup } from "xstate";
import { beginsWith, openPageOf, type PageOf, type Path, pageNumberOf, pagesOf } from "../lessons/pages";
import { choose, isPredicting, returnToPage, reveal, showSolution, tryAfresh, turnTo } from "../lessons/reading";
import { byHand, restOfSolution, solvesFrom } from "../lessons/tasks";
import { currentBranch, sameAction, sharedLength } from "../scenario/branches";
import { tooManySteps } from "../scenario/format/validate";
import { LIMITS } from "../scenario/limits";
import { countSteps, type Scenario, type Step } from "../scenario/scenario";
import { currentDocument, documentOf, goTo, take, useDocument } from "./document";
import { reportError } from "./notice";
import { prefersStillness } from "./preferences";

const STEP_MS = 700;
/** More steps than this are a change of scene, and are not played one by one. */
const LONGEST_PLAYED = 12;
const SEARCH_MS = 6000;

type Event =
  | { type: "turn"; by: number }
  | { type: "choose"; choice: number }
  | { type: "tryAfresh"; page: number }
  | { type: "return" | "solve" | "hint" | "reveal" }
  /** The run or its cursor changed, and not by the player's doing. */
  | { type: "moved" };

interface Context {
  /** The last run that a search found. Hints follow it for as long as the learner does. */
  readonly found: { readonly task: PageOf<"task">; readonly path: Path } | null;
  /** The task whose written hint is showing. */
  readonly nudged: PageOf<"task"> | null;
  /** The task whose solution was shown, until the learner starts it again. */
  readonly shown: PageOf<"task"> | null;
}

let isDriving = false;

function drive(change: () => void): void {
  isDriving = true;
  change();
  isDriving = false;
}

/** Reading is not editing: it is no step of undo, and a built-in lesson stays out of the recent work. */
function show(change: (scenario: Scenario) => Scenario, { plays = true } = {}): void {
  const before = currentDocument();
  const scenario = change(before.scenario);
  if (countSteps(scenario) > LIMITS.steps) {
    reportError(tooManySteps(countSteps(scenario)));
    return;
  }
  const { length } = scenario.steps;
  const shared = sharedLength(before.scenario.steps.slice(0, before.cursor), scenario.steps, sameAction);

  const isPlayed = plays && !prefersStillness() && shared === before.cursor && length - shared <= LONGEST_PLAYED;
  const cursor = isPlayed ? shared + 1 : length;
  drive(() => useDocument.setState(documentOf({ scenario, cursor }, before.workId, before.isPristine)));
}

function turn(by: number): void {
  const { scenario } = currentDocument();
  const number = pageNumberOf(scenario) + by;
  const page = pagesOf(scenario)[number];
  // A task is there to be acted on at once.
  if (page) show(() => turnTo(scenario, number), { plays: by > 0 && page.kind !== "task" });
}

function openTask(): PageOf<"task"> | null {
  const page = openPageOf(currentDocument().scenario);
  return page?.kind === "task" ? page : null;
}

function pathSoFar(): Path {
  const { scenario, cursor } = currentDocument();
  return { ...currentBranch(scenario), steps: scenario.steps.slice(0, cursor) };
}

/** The step to take next, if a way from here to the goal is known without a search. */
export function hintedStep({ found }: Context): Step | null {
  const task = openTask();
  const { run, cursor } = currentDocument();
  const [step] = (task && restOfSolution(run, cursor, task)) ?? [];
  const isOnFound = found?.task === task && beginsWith(found.path, pathSoFar());
  return step ?? (isOnFound ? (found.path.steps[cursor] ?? null) : null);
}

async function search(signal: AbortSignal): Promise<Context["found"]> {
  const [task, soFar, position] = [openTask(), pathSoFar(), currentDocument()];
  if (!task) return null;
  const { findRunTo } = await import("./searchThreads");
  const steps = await findRunTo(position, task.goal, AbortSignal.any([signal, AbortSignal.timeout(SEARCH_MS)]));
  const way = byHand(position.run.params, position.frame, steps ?? []);
  // The checker knows nothing of what the task rules out.
  if (!solvesFrom(position.run.params, position.frame, way, task)) return null;
  return { task, path: { ...soFar, steps: [...soFar.steps, ...way] } };
}

/** The place in the lesson is the scenario's. This machine holds what passes: steps being played, and hints. */
const lessonMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { search: fromPromise<Context["found"]>(({ signal }) => search(signal)) },
  guards: {
    isAtEnd: () => currentDocument().cursor >= currentDocument().scenario.steps.length,
    hasNudge: ({ context }) => Boolean(openTask()?.hint) && context.nudged !== openTask(),
    knowsStep: ({ context }) => hintedStep(context) !== null,
  },
}).createMachine({
  context: { found: null, nudged: null, shown: null },
  initial: "reading",
  on: {
    turn: { target: ".playing", actions: ({ event }) => turn(event.by) },
    choose: { target: ".playing", actions: ({ event }) => show((scenario) => choose(scenario, event.choice)) },
    reveal: { target: ".playing", actions: () => show(reveal) },
    solve: {
      target: ".playing",
      actions: [assign({ shown: openTask }), () => show(returnToPage, { plays: false }), () => show(showSolution)],
    },
    return: { target: ".reading", actions: [assign({ shown: null }), () => show(returnToPage, { plays: false })] },
    tryAfresh: {
      target: ".reading",
      actions: [
        assign({ shown: null }),
        ({ event }) => show((scenario) => tryAfresh(scenario, event.page), { plays: false }),
      ],
    },
    moved: ".reading",
    hint: [
      { guard: "hasNudge", actions: assign({ nudged: openTask }) },
      { guard: "knowsStep", target: ".hinting" },
      { target: ".searching" },
    ],
  },
  states: {
    reading: {},
    playing: {
      after: {
        // Actions run after a transition is worked out, so the cursor is looked at only now.
        0: { guard: "isAtEnd", target: "reading" },
        [STEP_MS]: { target: "playing", reenter: true, actions: () => drive(() => goTo(currentDocument().cursor + 1)) },
      },
    },
    searching: {
      on: { hint: {} },
      invoke: {
        src: "search",
        onDone: [
          { guard: ({ event }) => !event.output, target: "stuck" },
          { target: "hinting", actions: assign({ found: ({ event }) => event.output }) },
        ],
        onError: { target: "stuck", actions: ({ event }) => reportError(event.error) },
      },
    },
    hinting: {
      on: {
        hint: {
          target: "reading",
          actions: ({ context }) => {
            const step = hintedStep(context);
            if (step) take([step]);
          },
        },
      },
    },
    stuck: {},
  },
});

export const lessonPlayer = createActor(lessonMachine).start();

/** For a presenter's remote, which has one button for going on. */
export function carryOn(): void {
  lessonPlayer.send(isPredicting(currentDocument().scenario) ? { type: "reveal" } : { type: "turn", by: 1 });
}

useDocument.subscribe((now, before) => {
  if (!isDriving && (now.scenario !== before.scenario || now.cursor !== before.cursor))
    lessonPlayer.send({ type: "moved" });
});
