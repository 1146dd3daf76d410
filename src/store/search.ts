import { assign, createActor, forwardTo, fromCallback, setup } from "xstate";
import { frameAt } from "../engine/replay";
import type { Asked } from "../explain/search";
import { modelRulesOff } from "../model/missingRule";
import type { PropertyName } from "../properties/catalogue";
import { addBranch, currentBranch, otherBranches, sameAction, sharedLength, withBranches } from "../scenario/branches";
import type { ClusterSetup, Scenario } from "../scenario/scenario";
import { studiedIn } from "../scenario/studied";
import { type Method, NO_PROGRESS, type Progress, type Result } from "../search/check";
import type { SearchRequest } from "../search/question";
import { currentDocument, type DocumentState, edit, useDocument } from "./document";
import { reportError } from "./notice";
import { checkInWorkers } from "./searchThreads";

export interface Task {
  readonly request: SearchRequest;
  readonly method: Method;
  readonly megabytes?: number;
}

interface Context {
  readonly task: Task | null;
  /** The open work as it was when the search began. */
  readonly scenario: Scenario | null;
  readonly asked: Asked | null;
  readonly progress: Progress;
  readonly milliseconds: number;
  readonly result: Result | null;
  /** The branch that holds the result, once it has been opened. */
  readonly branch: string | null;
}

type Heard = { progress: Progress; milliseconds: number };

type SearchEvent =
  | { type: "start"; task: Task }
  | { type: "stop" | "open" | "forget" }
  | ({ type: "progress" } & Heard)
  | ({ type: "done"; result: Result } & Heard);

const NO_SEARCH: Context = {
  task: null,
  scenario: null,
  asked: null,
  progress: NO_PROGRESS,
  milliseconds: 0,
  result: null,
  branch: null,
};
const PROGRESS_EVERY_MS = 100;

const workers = fromCallback<SearchEvent, Task>(({ input: { request, ...options }, sendBack, receive }) => {
  const stopper = new AbortController();
  const began = performance.now();
  let lastTold = 0;
  const onProgress = (progress: Progress): void => {
    const milliseconds = performance.now() - began;
    if (milliseconds - lastTold < PROGRESS_EVERY_MS) return;
    lastTold = milliseconds;
    sendBack({ type: "progress", progress, milliseconds });
  };
  checkInWorkers(request, { ...options, signal: stopper.signal, onProgress }).then(
    (result) => sendBack({ type: "done", result, progress: result, milliseconds: performance.now() - began }),
    (error) => {
      reportError(error);
      sendBack({ type: "forget" });
    },
  );
  receive(() => stopper.abort());
  return () => stopper.abort();
});

const withoutRules = ({ rulesOff: _, ...rest }: ClusterSetup): string => JSON.stringify(rest);

const studying = (scenario: Scenario, studied: PropertyName): Scenario =>
  studiedIn(scenario) === studied
    ? scenario
    : withBranches(scenario, { ...currentBranch(scenario), studied }, otherBranches(scenario));

function begun(task: Task): Context {
  const { scenario, run } = currentDocument();
  const { steps, search: settings = {}, withinPeriod } = task.request;
  const asked = { params: run.params, start: frameAt(run, steps.length), settings, withinPeriod };
  return { ...NO_SEARCH, task, scenario, asked };
}

/** What has changed in the open run that a search took as given; null while its answer still applies. */
export function changedSince(
  { request, method }: Task,
  asked: Asked,
  { run }: DocumentState,
): "rules" | "steps" | null {
  if (modelRulesOff(run.params).join() !== modelRulesOff(asked.params).join()) return "rules";
  // A shortened run has other steps by design.
  if (method === "shorten" || run.frames[asked.start.index] === asked.start) return null;
  return sharedLength(request.steps, run.steps, sameAction) < request.steps.length ? "steps" : null;
}

/** Returns the name of the new branch. */
function openAsBranch({ task, result }: Context): string | null {
  if (!task || !result?.finding) return null;
  const { cluster, steps: before, search } = task.request;
  const isShortening = task.method === "shorten";
  const steps = [...(isShortening ? [] : before), ...result.finding.steps];
  const { goal } = search ?? {};
  const studied = goal?.kind === "violated" ? goal.property : result.finding.property;
  if (steps.length === before.length) {
    if (studied) edit(({ scenario }) => studying(scenario, studied));
    return null;
  }
  const name = isShortening ? "Shortened" : goal ? "Found run" : "Counterexample";
  const isAdded = edit(({ scenario }) => ({
    scenario: addBranch(scenario, { name, steps, rulesOff: cluster.rulesOff ?? [], studied }),
    cursor: steps.length,
  }));
  return isAdded ? (currentDocument().scenario.branch ?? null) : null;
}

const searchMachine = setup({
  types: { context: {} as Context, events: {} as SearchEvent },
  actors: { workers },
  guards: { isUnchanged: ({ context }) => context.scenario === currentDocument().scenario },
  actions: { open: assign({ branch: ({ context }) => openAsBranch(context) }) },
}).createMachine({
  context: NO_SEARCH,
  initial: "idle",
  on: {
    start: {
      target: ".searching",
      reenter: true,
      actions: assign(({ event }) => begun(event.task)),
    },
    forget: { target: ".idle", actions: assign(NO_SEARCH) },
  },
  states: {
    idle: {},
    searching: {
      invoke: { id: "workers", src: "workers", input: ({ context }) => context.task as Task },
      on: {
        progress: { actions: assign(({ event: { type: _, ...heard } }) => heard) },
        stop: { actions: forwardTo("workers") },
        done: { target: "ended", actions: assign(({ event: { type: _, ...heard } }) => heard) },
      },
    },
    // Whoever went on working during the search is not pulled away from that: the result waits for a click.
    ended: { always: [{ guard: "isUnchanged", target: "shown" }], on: { open: "shown" } },
    shown: { entry: "open" },
  },
});

export const search = createActor(searchMachine).start();

// A result belongs to one cluster; its rules may differ from branch to branch.
useDocument.subscribe((now, before) => {
  const [setup, earlier] = [now.scenario.cluster, before.scenario.cluster];
  const isOtherCluster = setup !== earlier && withoutRules(setup) !== withoutRules(earlier);
  if (now.workId !== before.workId || isOtherCluster) search.send({ type: "forget" });
});
