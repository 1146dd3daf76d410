import { advance } from "../../engine/advance";
import type { Frame } from "../../engine/frame";
import { withRoundNamed } from "../../engine/preVoting/collector";
import { frameAt, frameBefore, lastFrame, replay } from "../../engine/replay";
import { InputError } from "../../scenario/inputError";
import { isDelivery, type Step } from "../../scenario/scenario";
import { boundsAround } from "../bounds";
import type { SearchRequest } from "../question";
import type { Status } from "../status";
import { at } from "../tables/intList";
import { preVoteTheoremsIn, violationAmong } from "./theorems";

const STEPS_PER_SLICE = 100;

/** A step with its round named, so that it keeps its meaning when an earlier round is left out. */
function pinned(before: Frame, { step, collectors }: Frame): Step {
  if (step?.kind === "openRound") return { ...step, round: collectors[step.node]?.latestRound };
  return (step && isDelivery(step) ? withRoundNamed(before.collectors, step) : step) as Step;
}

/**
 * Delta debugging on frames: deletes ever smaller chunks of a run, and the steps that are then refused. The result still
 * breaks the pre-vote theorem, and no single step can be deleted from it.
 */
export function* shortenPreVoting(request: SearchRequest, status: Status): Generator<void> {
  const theorems = preVoteTheoremsIn(request.search ?? {});
  const run = replay(request);
  const violation = violationAmong(lastFrame(run), theorems);
  if (!violation) throw new InputError("This run breaks nothing, so there is nothing to keep while shortening it.");
  status.bounds = boundsAround([]);

  /** The frames up to the violation, or null without one. */
  function* extended(frames: Frame[], steps: readonly Step[]): Generator<void, Frame[] | null> {
    status.runs++;
    for (const [count, step] of steps.entries()) {
      const frame = advance(run.params, lastFrame({ frames }), step);
      if (frame.outcome.type !== "refused") frames.push(frame);
      if (violationAmong(frame, theorems)) return frames;
      if (count % STEPS_PER_SLICE === 0) yield;
    }
    return null;
  }
  const stepsOf = (frames: readonly Frame[]): Step[] => frames.map(({ step }) => step as Step);
  const given = run.frames.slice(1, violation.since + 1).map((frame) => pinned(frameBefore(run, frame), frame));
  let frames = (yield* extended([frameAt(run, 0)], given)) as Frame[];
  for (let size = Math.max(1, frames.length >> 1); ; size = Math.max(1, size >> 1)) {
    const { length } = frames;
    for (let end = length; end > 1; end = Math.min(end - size, frames.length)) {
      frames = (yield* extended(frames.slice(0, Math.max(1, end - size)), stepsOf(frames.slice(end)))) ?? frames;
    }
    const { property } = violationAmong(at(frames, frames.length - 1), theorems) ?? violation;
    status.finding = { steps: stepsOf(frames.slice(1)), length: frames.length - 1, property };
    if (size === 1 && frames.length === length) return;
  }
}
