import { isTheorem } from "../../properties/catalogue";
import type { Witness } from "../../properties/property";
import type { Frame } from "./frame";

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
