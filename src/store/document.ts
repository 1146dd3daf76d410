import { createStore, type StoreApi } from "zustand/vanilla";
import type { Frame } from "../engine/frame";
import { frameAt, type Run, replay } from "../engine/replay";
import { FIRST_VISIT } from "../lessons/firstVisit";
import { isBranchSwitch } from "../scenario/branches";
import { tooManySteps, validateScenario } from "../scenario/format/validate";
import { LIMITS } from "../scenario/limits";
import type { Position } from "../scenario/link";
import { countSteps, newScenario, type Scenario, type Step } from "../scenario/scenario";
import { takeSteps } from "../scenario/takeSteps";
import type { Notices } from "./notices";

/** The open scenario, and what derives from it. */
export interface DocumentState extends Position {
  /** Names this piece of work in the browser's history and among the recent ones. Edits keep it. */
  readonly workId: string;
  readonly run: Run;
  readonly frame: Frame;
  readonly undoStack: readonly Position[];
  readonly redoStack: readonly Position[];
  /** Built in and not yet edited, so there is nothing to keep. */
  readonly isPristine: boolean;
}

const UNDO_DEPTH = 1000;

export const newWorkId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

function derived({ scenario, cursor }: Position, earlier?: Run): Pick<DocumentState, keyof Position | "run" | "frame"> {
  const run = replay(scenario, earlier);
  const within = Math.max(0, Math.min(cursor, scenario.steps.length));
  return { scenario, cursor: within, run, frame: frameAt(run, within) };
}

export function documentOf(position: Position, workId = newWorkId(), isPristine = false): DocumentState {
  return { ...derived(position), workId, isPristine, undoStack: [], redoStack: [] };
}

export interface DocumentStore extends StoreApi<DocumentState> {
  /** Opens other work; a bare scenario, at its end. The one before stays in the browser's history and in recent work. */
  openScenario(work: Position | Scenario, options?: { isBuiltIn?: boolean }): void;
  showWork(work: DocumentState): void;
  goTo(cursor: number): void;
  /**
   * Changes the open scenario, as one step of undo; with `joinsLast`, as part of the edit before.
   * Redo outlasts an edit that only shows another part of the work: a switch of branch, or one with `onlyShows`.
   * An edit that fails changes nothing, says why, and gives false.
   */
  edit(
    change: (position: Position) => Position | Scenario,
    options?: { joinsLast?: boolean; onlyShows?: boolean },
  ): boolean;
  /** Takes steps at the cursor; in the past, that makes a branch. */
  take(steps: readonly Step[]): boolean;
  /** Lets the autopilot put steps by hand on its clock. `timed` returns those that it has not taken itself. */
  timeStepsWith(timed: (steps: readonly Step[]) => readonly Step[]): void;
  undo(): void;
  redo(): void;
  noteTyping(change: (scenario: Scenario) => Scenario): void;
  cancelTyping(): void;
  finishTyping(): void;
}

export function createDocument({ reportError }: Notices): DocumentStore {
  const store = createStore<DocumentState>(() => documentOf(FIRST_VISIT, newWorkId(), true));

  /** What is being typed into a field. It is one edit, made once the field, the work or the page is left. */
  let typing: ((scenario: Scenario) => Scenario) | null = null;

  function noteTyping(change: (scenario: Scenario) => Scenario): void {
    typing = change;
  }

  function cancelTyping(): void {
    typing = null;
  }

  function finishTyping(): void {
    const change = typing;
    cancelTyping();
    if (change) edit(({ scenario }) => change(scenario));
  }

  function showWork(work: DocumentState): void {
    if (work === store.getState()) return;
    finishTyping();
    store.setState(work);
  }

  function openScenario(work: Position | Scenario, { isBuiltIn = false } = {}): void {
    const position = "scenario" in work ? work : { scenario: work, cursor: work.steps.length };
    showWork(documentOf(position, newWorkId(), isBuiltIn));
  }

  function goTo(cursor: number): void {
    const { scenario, run } = store.getState();
    store.setState(derived({ scenario, cursor }, run));
  }

  function edit(
    change: (position: Position) => Position | Scenario,
    { joinsLast = false, onlyShows = false } = {},
  ): boolean {
    const { scenario, cursor, run, undoStack, redoStack } = store.getState();
    try {
      const result = change({ scenario, cursor });
      const next = "scenario" in result ? result : { scenario: result, cursor };
      if (next.scenario === scenario) goTo(next.cursor);
      else if (countSteps(next.scenario) > LIMITS.steps) throw tooManySteps(countSteps(next.scenario));
      else {
        store.setState({
          ...derived(next, run),
          undoStack: joinsLast ? undoStack : [...undoStack.slice(1 - UNDO_DEPTH), { scenario, cursor }],
          redoStack: onlyShows || isBranchSwitch(scenario, next.scenario) ? redoStack : [],
          isPristine: false,
        });
      }
      return true;
    } catch (error) {
      reportError(error);
      return false;
    }
  }

  let timed = (steps: readonly Step[]): readonly Step[] => steps;

  function take(steps: readonly Step[]): boolean {
    try {
      // A step that no file could hold, such as one past the highest term, would make the run impossible to reopen.
      validateScenario(newScenario(store.getState().scenario.cluster, steps));
    } catch (error) {
      reportError(error);
      return false;
    }
    const left = timed(steps);
    return left.length < steps.length || edit((position) => takeSteps(position, left));
  }

  function travel(from: "undoStack" | "redoStack", to: "undoStack" | "redoStack"): void {
    const state = store.getState();
    const target = state[from].at(-1);
    if (!target) return;
    store.setState({
      ...derived(target, state.run),
      [from]: state[from].slice(0, -1),
      [to]: [...state[to], { scenario: state.scenario, cursor: state.cursor }],
    });
  }

  return {
    ...store,
    openScenario,
    showWork,
    goTo,
    edit,
    take,
    timeStepsWith: (timer) => {
      timed = timer;
    },
    undo: () => travel("undoStack", "redoStack"),
    redo: () => travel("redoStack", "undoStack"),
    noteTyping,
    cancelTyping,
    finishTyping,
  };
}
