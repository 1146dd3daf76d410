import { type Condition, meetsGoal, truthOf } from "../analysis/goals";
import { type Breach, breachOf } from "../analysis/limits";
import { meetsExecutionGoal } from "../analysis/periods/executionGoal";
import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { frameBefore, type Run } from "../engine/replay";
import { nodeOf } from "../model/cluster";
import { modelRulesChanged } from "../model/missingRule";
import { isEligible, type Params } from "../model/params";
import type { Step } from "../scenario/scenario";
import { isTryAt, type PageOf } from "./pages";

/** A goal can cost a scan of the history at every step, so only this many steps of an answer are judged. */
export const ANSWER_STEPS = 1000;

/** How a try at a task has ended, after `steps` steps of its own. */
export type Ending =
  | { readonly type: "solved" | "outOfReach"; readonly steps: number }
  | { readonly type: "ruledOut"; readonly steps: number; readonly breach: Breach };

/** A condition's truth, where no later step can change it. */
function settledTruth(params: Params, frame: Frame, condition: Condition): boolean | null {
  if (condition.kind === "committed") return meetsGoal(frame, condition) || null;
  if (condition.kind !== "leads" || !condition.node || !condition.term) return null;
  // A term falls only where a disk may lose it.
  const keepsTerm = modelRulesChanged(params).length === 0 && isEligible(params, condition.node);
  return keepsTerm && nodeOf(frame.cluster, condition.node).currentTerm > condition.term ? false : null;
}

export const meetsTaskGoal = (params: Params, frame: Frame, { goal }: PageOf<"task">): boolean =>
  goal.kind === "execution" ? meetsExecutionGoal(params, frame, goal) : meetsGoal(frame, goal);

function isOutOfReach(params: Params, before: Frame, frame: Frame, { goal, steps }: PageOf<"task">): boolean {
  if (goal.kind !== "execution") return truthOf(goal, (condition) => settledTruth(params, frame, condition)) === false;
  // A period that the opening leaves open is the one to be completed.
  return (
    frame.index > steps.length && (before.period?.beganAt ?? Infinity) <= steps.length && frame.period !== before.period
  );
}

function endingAt(params: Params, before: Frame, frame: Frame, task: PageOf<"task">): Ending | null {
  const steps = frame.index - task.steps.length;
  const breach = steps > 0 && breachOf(task.limits ?? {}, before, frame, steps);
  if (breach) return { type: "ruledOut", steps, breach };
  if (isOutOfReach(params, before, frame, task)) return { type: "outOfReach", steps };
  return meetsTaskGoal(params, frame, task) ? { type: "solved", steps } : null;
}

/** The first step that solves the task, or spoils it for good. Null if there is none, or the run starts elsewhere. */
export function endingOf(run: Run, task: PageOf<"task">): Ending | null {
  if (!isTryAt(task, { steps: run.steps, rulesOff: [...run.params.rulesOff], rules: run.setup.rules })) return null;
  for (const frame of run.frames.slice(task.steps.length, task.steps.length + ANSWER_STEPS + 1)) {
    const ending = endingAt(run.params, frameBefore(run, frame), frame, task);
    if (ending) return ending;
  }
  return null;
}

/** How many steps of its own a run takes to solve the task. Null if it does not. */
export function stepsToGoal(run: Run, task: PageOf<"task">): number | null {
  const ending = endingOf(run, task);
  return ending?.type === "solved" ? ending.steps : null;
}

/** Whether these steps solve a task that is still open at `start`. */
export function solvesFrom(params: Params, start: Frame, steps: readonly Step[], task: PageOf<"task">): boolean {
  let frame = start;
  for (const step of steps) {
    const before = frame;
    frame = advance(params, before, step);
    const ending = endingAt(params, before, frame, task);
    if (ending) return ending.type === "solved";
  }
  return false;
}
