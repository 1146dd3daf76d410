import type { Frame } from "../engine/frame";
import type { Violation } from "../properties/audit";
import { CONJECTURE_ID, isConjunct, isTheorem, type PropertyName } from "../properties/catalogue";
import type { Witness } from "../properties/property";

/** Any property that fails, with what breaks it and the step since which it has been broken. */
export interface Broken {
  readonly property: string;
  readonly witness: Witness;
  readonly since: number;
}

/** The theorems of safety, pre-voting and progress that are broken in a frame. */
export function brokenTheorems(frame: Frame): readonly Broken[] {
  return [...frame.audit.violations.filter(({ property }) => isTheorem(property)), ...frame.layerViolations];
}

export const breaksTheorem = (frame: Frame): boolean =>
  brokenTheorems(frame).some(({ since }) => since === frame.index);

/** The first theorem to have failed by a frame, even if a later step has mended it. */
export function firstBroken({ firstViolations, layerViolations }: Frame): Broken | undefined {
  const theorems = [...firstViolations.filter(({ property }) => isTheorem(property)), ...layerViolations];
  return theorems.sort((a, b) => a.since - b.since)[0];
}

/** Where the steps up to a frame first break the studied property, or else any safety theorem, or else the conjecture. */
export function damageBy({ firstViolations }: Frame, studied?: PropertyName): Violation | undefined {
  return (
    firstViolations.find(({ property }) => property === studied) ??
    firstViolations.find(({ property }) => isTheorem(property)) ??
    firstViolations.find(({ property }) => property === CONJECTURE_ID)
  );
}

/** The broken theorems in the order to tell them: the studied one, then the others as they broke. */
export function brokenInOrder(frame: Frame, studied?: PropertyName): Broken[] {
  const rank = ({ property, since }: Broken): number => (property === studied ? -1 : since);
  return brokenTheorems(frame).toSorted((a, b) => rank(a) - rank(b));
}

/** The first conjunct of the inductive invariant to have failed by a frame. */
export const firstInvariantViolation = ({ firstViolations }: Frame): Violation | undefined =>
  firstViolations.find(({ property }) => isConjunct(property));
