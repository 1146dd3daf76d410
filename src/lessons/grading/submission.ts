import { InputError } from "../../scenario/inputError";

/** One answer, and all that was handed in with it. */
export interface Submission {
  readonly name: string;
  /** A link as it was pasted, or the text of a scenario file. Empty if its owner handed in neither. */
  readonly text: string;
  /** What else tells whose it is, by title: a table's columns, or a mail's address. */
  readonly columns?: Readonly<Record<string, string>>;
  readonly file?: string;
  /** Why its file could not be read. */
  readonly problem?: string;
}

export interface Submissions {
  readonly submissions: readonly Submission[];
  /** What was left out, so that no student goes missing in silence. */
  readonly remarks: readonly string[];
}

export const isScenarioFile = (text: string): boolean => /^\s*\{/.test(text);

export const unclearOwner = (reason: string): InputError =>
  new InputError(`Nothing is graded, since it is not clear whose answer is whose. ${reason}`);
