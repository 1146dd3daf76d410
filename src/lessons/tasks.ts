import { type Condition, meetsGoal, truthOf } from "../analysis/goals";
import { happensIn, type RuledOut } from "../analysis/ruledOut";
import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { isCut } from "../engine/network";
import { frameAt, type Run } from "../engine/replay";
import { findEnvelope, senderOf } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import { modelRulesChanged } from "../model/missingRule";
import { has, type NodeId } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import { sameAction } from "../scenario/branches";
import { actorOf, isDelivery, type Step } from "../scenario/scenario";
import { beginsWith, type PageOf, startOf } from "./pages";

/** A goal can cost a scan of the history at every step, so only this many steps of an answer are judged. */
export const ANSWER_STEPS = 1000;

/** How a try at a task has ended, after `steps` steps of its own. */
export type Ending =
  | { readonly type: "solved" | "outOfReach"; readonly steps: number }
  | { readonly type: "ruledOut"; readonly steps: number; readonly entry: RuledOut };

/** A condition's truth, where no later step can change it. */
function settledTruth(params: Params, frame: Frame, condition: Condition): boolean | null {
  if (condition.kind === "committed") return meetsGoal(frame, condition) || null;
  if (condition.kind !== "leads" || !condition.node || !condition.term) return null;
  // A term falls only where a disk may lose it.
  const keepsTerm = modelRulesChanged(params).length === 0 && isEligible(params, condition.node);
  return keepsTerm && nodeOf(frame.cluster, condition.node).currentTerm > condition.term ? false : null;
}

function endingAt(params: Params, frame: Frame, task: PageOf<"task">): Ending | null {
  const steps = frame.index - task.steps.length;
  const entry = steps > 0 && task.ruledOut?.find((other) => happensIn(frame, other));
  if (entry) return { type: "ruledOut", steps, entry };
  if (meetsGoal(frame, task.goal)) return { type: "solved", steps };
  const isOutOfReach = truthOf(task.goal, (condition) => settledTruth(params, frame, condition)) === false;
  return isOutOfReach ? { type: "outOfReach", steps } : null;
}

/** The first step that solves the task, or spoils it for good. Null if there is none, or the run starts elsewhere. */
export function endingOf(run: Run, task: PageOf<"task">): Ending | null {
  if (!beginsWith({ steps: run.steps, rulesOff: [...run.params.rulesOff], rules: run.setup.rules }, startOf(task)))
    return null;
  for (const frame of run.frames.slice(task.steps.length, task.steps.length + ANSWER_STEPS + 1)) {
    const ending = endingAt(run.params, frame, task);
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
    frame = advance(params, frame, step);
    const ending = endingAt(params, frame, task);
    if (ending) return ending.type === "solved";
  }
  return false;
}

/** What must come first for a person to be offered this step. */
function preparation({ traffic, network }: Frame, step: Step): Step[] {
  const sender = isDelivery(step) ? senderOf(step) : null;
  const isUnasked = step.kind === "startJoin" && !findEnvelope(traffic, step);
  const needed = new Set<NodeId | null>([isUnasked ? sender : null, step.kind === "start" ? null : actorOf(step)]);
  return [
    ...[...needed].flatMap((node) => (node && has(network.stopped, node) ? [{ kind: "start", node } as const] : [])),
    ...(isUnasked ? [{ kind: "requestVotes", node: step.candidate, term: step.term } as const] : []),
    ...(sender && isDelivery(step) && isCut(network, sender, step.node) ? [{ kind: "heal" } as const] : []),
  ];
}

/** The checker knows only the model. This adds the requests for votes, and the repairs, that its run takes for granted. */
export function byHand(params: Params, start: Frame, found: readonly Step[]): Step[] {
  let frame = start;
  return found.flatMap((step) => {
    const steps = [...preparation(frame, step), step];
    frame = advanceAll(params, frame, steps);
    return steps;
  });
}

/**
 * What is left of the task's own solution, if that still meets the goal from the cursor. It is the way that the author
 * meant, where the checker's may be a short cut around the point of the task.
 */
export function restOfSolution(run: Run, cursor: number, task: PageOf<"task">): Step[] | null {
  const own = run.frames.slice(task.steps.length + 1, cursor + 1);
  const taken = own.flatMap(({ step, outcome }) => (step && outcome.type !== "refused" ? [step] : []));
  const start = frameAt(run, cursor);
  const rest: Step[] = [];
  let frame = start;
  for (const step of task.outcome ?? []) {
    const at = taken.findIndex((other) => sameAction(other, step));
    const next = advance(run.params, frame, step);
    if (at >= 0) taken.splice(at, 1);
    else if (next.outcome.type !== "refused") {
      rest.push(step);
      if (meetsGoal(next, task.goal)) {
        const steps = byHand(run.params, start, rest);
        return solvesFrom(run.params, start, steps, task) ? steps : null;
      }
      frame = next;
    }
  }
  return null;
}
