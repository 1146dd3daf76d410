import type { Period } from "../../model/periods";

/** One premise, hypothesis or conclusion. */
export interface Claim {
  /** In the Lean. Several names, with spaces between, where one line covers several hypotheses. */
  readonly name?: string;
  /** What it says of any run. */
  readonly says: string;
  /** The values that decide it in this one. */
  readonly value: string;
  /** `waiting`: not so yet, or with nothing yet to speak of. */
  readonly state: "holds" | "fails" | "waiting";
}

export interface Clause {
  /** The words that lead to the claims, with any quantifier. */
  readonly opening: string;
  readonly claims: readonly Claim[];
}

/** A theorem, as it stands at one step. */
export interface Statement {
  readonly hypotheses: readonly Clause[];
  readonly conclusion: Clause;
  /** Where the Lean says more, or says it otherwise. */
  readonly note?: string;
}

export const decided = (holds: boolean): Claim["state"] => (holds ? "holds" : "fails");
export const awaited = (holds: boolean): Claim["state"] => (holds ? "holds" : "waiting");

const TYPE_NAMES = { election: "Election", publication: "Publication" };

export const execName = ({ kind }: Pick<Period, "kind">): string => `${TYPE_NAMES[kind]}Exec`;
export const stepName = ({ kind }: Pick<Period, "kind">): string => `${TYPE_NAMES[kind]}Step`;
