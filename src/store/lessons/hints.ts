import { type ActorRefFrom, assign, createActor, fromPromise, setup } from "xstate";
import { replay } from "../../engine/replay";
import { beginsWith, chosenRules, openPageOf, type PageOf, type Path } from "../../lessons/pages";
import { restOfSolution } from "../../lessons/solutions";
import { currentBranch } from "../../scenario/branches";
import type { Step } from "../../scenario/scenario";
import { type App, perApp } from "../app";
import { playerOf } from "../player";

interface Context {
  /** The last run that a search found. Hints follow it for as long as the learner does. */
  readonly found: { readonly task: PageOf<"task">; readonly path: Path } | null;
  /** The task whose written hint is showing. */
  readonly writtenHintFor: PageOf<"task"> | null;
  /** The task whose solution was shown, until the learner starts it again. */
  readonly shown: PageOf<"task"> | null;
}

function openTask(app: App): PageOf<"task"> | null {
  const page = openPageOf(app.document.getState().scenario);
  return page?.kind === "task" ? page : null;
}

function pathSoFar(app: App): Path {
  const { scenario, cursor } = app.document.getState();
  return { ...currentBranch(scenario), steps: scenario.steps.slice(0, cursor) };
}

/** The step to take next, if a way from here to the goal is known without a search. */
export function hintedStep(app: App, { found }: Context): Step | null {
  const task = openTask(app);
  const { run, cursor } = app.document.getState();
  const [step] = (task && restOfSolution(run, cursor, task)) ?? [];
  const isOnFound = found?.task === task && beginsWith(found.path, pathSoFar(app));
  return step ?? (isOnFound ? (found.path.steps[cursor] ?? null) : null);
}

async function search(app: App, signal: AbortSignal): Promise<Context["found"]> {
  const [task, soFar, { run }] = [openTask(app), pathSoFar(app), app.document.getState()];
  if (!task || (task.switchOff && chosenRules(task, soFar).length === 0)) return null;
  const [{ timedChecker }, { solveFrom }] = await Promise.all([
    import("../search/threads"),
    import("../../lessons/assignment/solve"),
  ]);
  const tried = replay({ cluster: run.setup, steps: soFar.steps }, run);
  const { solution } = await solveFrom(tried, task, timedChecker(app, signal));
  return solution && { task, path: { ...soFar, steps: [...soFar.steps, ...solution.steps] } };
}

/** Each request for a hint gives more: the written hint, then the next step, which the last request takes. */
function hintMachine(app: App) {
  const player = playerOf(app);
  return setup({
    types: { context: {} as Context, events: {} as { type: "hint" | "solutionShown" | "restarted" | "moved" } },
    actors: { search: fromPromise<Context["found"]>(({ signal }) => search(app, signal)) },
    guards: {
      hasWrittenHint: ({ context }) => Boolean(openTask(app)?.hint) && context.writtenHintFor !== openTask(app),
      knowsStep: ({ context }) => hintedStep(app, context) !== null,
    },
    actions: { pause: () => player.send({ type: "pause" }) },
  }).createMachine({
    context: { found: null, writtenHintFor: null, shown: null },
    initial: "idle",
    on: {
      solutionShown: { target: ".idle", actions: assign({ shown: () => openTask(app) }) },
      restarted: { target: ".idle", actions: assign({ shown: null }) },
      moved: ".idle",
      hint: [
        { guard: "hasWrittenHint", actions: assign({ writtenHintFor: () => openTask(app) }) },
        { guard: "knowsStep", target: ".hinting", actions: "pause" },
        { target: ".searching", actions: "pause" },
      ],
    },
    states: {
      idle: {},
      searching: {
        on: { hint: {} },
        invoke: {
          src: "search",
          onDone: [
            { guard: ({ event }) => !event.output, target: "stuck" },
            { target: "hinting", actions: assign({ found: ({ event }) => event.output }) },
          ],
          onError: { target: "stuck", actions: ({ event }) => app.notices.reportError(event.error) },
        },
      },
      hinting: {
        on: {
          hint: {
            target: "idle",
            actions: ({ context }) => {
              const step = hintedStep(app, context);
              if (step) app.document.take([step]);
            },
          },
        },
      },
      stuck: {},
    },
  });
}

export const hintsOf = perApp((app): ActorRefFrom<ReturnType<typeof hintMachine>> => {
  const hints = createActor(hintMachine(app));
  app.document.subscribe((now, before) => {
    if (now.scenario !== before.scenario || now.cursor !== before.cursor) hints.send({ type: "moved" });
  });
  return hints.start();
});
