import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { formatCount } from "../../scenario/text";
import type { Value } from "./value";

export interface RawState {
  /** As the model checker numbers it: TLC from 1, ITF from 0. */
  readonly number: number;
  /** The action that led here, as TLC prints it; empty where the trace gives none. */
  readonly label: string;
  /** Each value as written, so that an unchanged one need not be parsed again. */
  readonly variables: ReadonlyMap<string, { readonly text: string }>;
}

/** A trace in any of the formats, split into states and variables whose values are not yet parsed. */
export interface RawTrace {
  readonly format: "TLC" | "ITF";
  readonly title: string;
  readonly states: readonly RawState[];
  /** Under `-difftrace`, each later state has only the variables that changed. */
  readonly isDiff: boolean;
  /** The invariant or property that is named as violated. */
  readonly violated: string | null;
  /** What follows the last state. `unknown`: nothing marks the end, so the text may have been cut off. */
  readonly ending: "unknown" | "complete" | "stuttering" | "anotherTrace" | { readonly backTo: number };
  /** Parses one variable of a state and decodes it. An error says where the variable is. */
  read<Result>(state: RawState, name: string, decode: (value: Value) => Result): Result;
}

export function checkStateCount(count: number): void {
  if (count <= LIMITS.steps + 1) return;
  throw new InputError(`This trace has over ${formatCount(LIMITS.steps)} steps, the most a scenario can have.`);
}

export const cutOff = (where: string): InputError =>
  new InputError(`This TLC trace is cut off ${where}. Copy TLC's output again, to its end.`);
