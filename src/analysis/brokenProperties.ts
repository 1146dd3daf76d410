import type { Frame } from "../engine/frame";
import { CONJECTURE_ID, isConjunct, isTheorem, type PropertyName } from "../properties/catalogue";
import { isPreVoteTheorem } from "../properties/preVoteTheorems";
import type { Witness } from "../properties/property";
import type { Violation } from "../properties/violation";
import { isOwnInvariant } from "../scenario/format/propertyNames";

/** Any property that fails, with what breaks it and the step since which it has been broken. */
export interface Broken {
  readonly property: string;
  readonly witness: Witness;
  readonly since: number;
}

/** A theorem or an invariant of the scenario's own must hold; a conjunct or the conjecture raises no alarm. */
export const mustHold = ({ property }: Broken): boolean => isTheorem(property) || isOwnInvariant(property);

/** The theorems of safety, pre-voting and progress that are broken in a frame, and the scenario's own invariants. */
export function brokenProperties(frame: Frame): readonly Broken[] {
  return [...frame.audit.violations.filter(mustHold), ...frame.layerViolations];
}

export const breaksProperty = (frame: Frame): boolean =>
  brokenProperties(frame).some(({ since }) => since === frame.index);

/** What a step breaks. A theorem goes before an invariant of the scenario's own. */
export function kindBrokenBy(frame: Frame): "theorem" | "invariant" | null {
  const broken = brokenProperties(frame).filter(({ since }) => since === frame.index);
  if (broken.length === 0) return null;
  return broken.every(({ property }) => isOwnInvariant(property)) ? "invariant" : "theorem";
}

/** The first theorem to have failed by a frame, or else the first own invariant, even if a later step has mended it. */
export function firstBroken({ firstViolations, layerViolations }: Frame): Broken | undefined {
  const theorems = [...firstViolations.filter(({ property }) => isTheorem(property)), ...layerViolations];
  return theorems.sort((a, b) => a.since - b.since)[0] ?? firstViolations.find(mustHold);
}

/** The theorems that have failed by a frame only with the help of inferred steps. That is no verdict on them. */
export const unconfirmedTheorems = ({ inference }: Frame): readonly Broken[] =>
  inference?.unconfirmed.filter(mustHold) ?? [];

/** Nothing has broken by a frame, and nothing is left without a verdict. */
export const isAllClear = (frame: Frame): boolean =>
  !firstBroken(frame) && !frame.audit.unchecked?.length && unconfirmedTheorems(frame).length === 0;

/** Where the steps up to a frame first break the studied property, or else a safety or pre-vote theorem, an own invariant or the conjecture. */
export function damageBy({ firstViolations, layerViolations }: Frame, studied?: PropertyName): Broken | undefined {
  const ofRounds = layerViolations.filter(({ property }) => isPreVoteTheorem(property));
  return (
    [...firstViolations, ...ofRounds].find(({ property }) => property === studied) ??
    firstViolations.find(({ property }) => isTheorem(property)) ??
    ofRounds[0] ??
    firstViolations.find(mustHold) ??
    firstViolations.find(({ property }) => property === CONJECTURE_ID)
  );
}

/** The broken theorems in the order to tell them: the studied one, then the others as they broke, then own invariants. */
export function brokenInOrder(frame: Frame, studied?: PropertyName): Broken[] {
  const rank = ({ property }: Broken): number => (property === studied ? -1 : Number(isOwnInvariant(property)));
  return brokenProperties(frame).toSorted((a, b) => rank(a) - rank(b) || a.since - b.since);
}

/** The first conjunct of the inductive invariant to have failed by a frame. */
export const firstInvariantViolation = ({ firstViolations }: Frame): Violation | undefined =>
  firstViolations.find(({ property }) => isConjunct(property));
