import type { PropertyName } from "./catalogue";
import type { Witness } from "./property";

export interface Failure {
  readonly witness: Witness;
  /** The position in the log of the first message that fails; null when a node fails. */
  readonly position: number | null;
}

export interface Violation extends Failure {
  readonly property: PropertyName;
  /** The step since which it has been broken without a pause. */
  readonly since: number;
}
