import { isTheorem } from "../../properties/catalogue";
import type { Frame } from "./frame";

/** The theorems that are broken in a frame, each with the step since which it has been. */
export function brokenTheorems(frame: Frame): readonly { readonly property: string; readonly since: number }[] {
  return [...frame.audit.violations.filter(({ property }) => isTheorem(property)), ...frame.layerViolations];
}

export const breaksTheorem = (frame: Frame): boolean =>
  brokenTheorems(frame).some(({ since }) => since === frame.index);
