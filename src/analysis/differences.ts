import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import { sameAction } from "../scenario/branches";

/** The first step at which two runs of one cluster differ. */
export interface Divergence {
  readonly step: number;
  /** They take different steps, or the same step with different outcomes, or one of them has ended. */
  readonly by: "step" | "outcome" | "end";
}

/** Outcomes are plain data that one function builds, so equal ones print alike. */
const endsAlike = (a: Frame, b: Frame): boolean => a === b || JSON.stringify(a.outcome) === JSON.stringify(b.outcome);

/** Null if the runs differ in nothing but notes and times. */
export function divergenceOf(a: Run, b: Run): Divergence | null {
  for (let step = 1; step < Math.max(a.frames.length, b.frames.length); step++) {
    const [ours, theirs] = [a.frames[step], b.frames[step]];
    if (!ours || !theirs) return { step, by: "end" };
    if (!sameAction(a.steps[step - 1], b.steps[step - 1])) return { step, by: "step" };
    if (!endsAlike(ours, theirs)) return { step, by: "outcome" };
  }
  return null;
}

/** The steps, by their new numbers, that are refused since step `number` moved to `to`, or with null was deleted. */
export function newlyRefused(before: Run, after: Run, number: number, to: number | null): number[] {
  const wasRefused = before.frames.map(({ outcome }) => outcome.type === "refused");
  const moved = wasRefused.splice(number, 1);
  if (to !== null) wasRefused.splice(to, 0, ...moved);
  return after.frames.flatMap(({ outcome, index }) => (outcome.type === "refused" && !wasRefused[index] ? index : []));
}

/** The steps that `run` refuses and `other`, a run of the same steps, does not. */
export const refusedOnlyIn = (run: Run, other: Run): number[] =>
  run.frames.flatMap(({ outcome, index }) =>
    outcome.type === "refused" && other.frames[index]?.outcome.type !== "refused" ? index : [],
  );
