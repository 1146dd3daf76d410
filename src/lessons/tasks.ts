import { has, type NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import { sameAction } from "../scenario/branches";
import { meetsGoal } from "../scenario/goals";
import { advance, advanceAll } from "../scenario/run/advance";
import { findFlight, senderOf } from "../scenario/run/flights";
import type { Frame } from "../scenario/run/frame";
import { isCut } from "../scenario/run/network";
import { frameAt, type Run } from "../scenario/run/replay";
import { actorOf, isDelivery, type Step } from "../scenario/scenario";
import { beginsWith, type PageOf, startOf } from "./pages";

/** A goal can cost a scan of the history at every step, so only this many steps of an answer are judged. */
export const ANSWER_STEPS = 1000;

/** How many steps of its own a run takes to first meet the goal. Null if it does not, or starts elsewhere. */
export function stepsToGoal(run: Run, task: PageOf<"task">): number | null {
  if (!beginsWith({ steps: run.steps, rulesOff: [...run.params.rulesOff] }, startOf(task))) return null;
  const own = run.frames.slice(task.steps.length, task.steps.length + ANSWER_STEPS + 1);
  const count = own.findIndex((frame) => meetsGoal(frame, task.goal));
  return count < 0 ? null : count;
}

/** What must come first for a person to be offered this step. */
function preparation({ flights, network }: Frame, step: Step): Step[] {
  const sender = isDelivery(step) ? senderOf(step) : null;
  const isUnasked = step.kind === "startJoin" && !findFlight(flights, step);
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
      if (meetsGoal(next, task.goal)) return byHand(run.params, start, rest);
      frame = next;
    }
  }
  return null;
}
