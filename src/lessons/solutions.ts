import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { isCut } from "../engine/network";
import { frameAt, type Run } from "../engine/replay";
import { findEnvelope, senderOf } from "../engine/traffic";
import { has, type NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import { sameAction } from "../scenario/branches";
import { actorOf, isDelivery, type Step } from "../scenario/scenario";
import type { PageOf } from "./pages";
import { meetsTaskGoal, solvesFrom } from "./tasks";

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
export function withImpliedSteps(params: Params, start: Frame, found: readonly Step[]): Step[] {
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
      if (meetsTaskGoal(run.params, next, task)) {
        const steps = withImpliedSteps(run.params, start, rest);
        return solvesFrom(run.params, start, steps, task) ? steps : null;
      }
      frame = next;
    }
  }
  return null;
}
