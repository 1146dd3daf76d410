import type { Period } from "../model/periods";
import type { Hypothesis, HypothesisId } from "./hypotheses";

/** All six theorems assume these, beside their own. */
export const COMMON_HYPOTHESES: readonly HypothesisId[] = ["hQ", "hP", "hes", "hW"];

export const OWN_HYPOTHESES = {
  election_vote_accepted: ["hc", "hterm", "hfresh", "hconf"],
  election_won: ["hc", "hterm", "hquorum"],
  election_possible: ["hc", "hterm", "hfresh", "hquorum"],
  publication_acks_accepted: ["hwon", "hs"],
  publication_committed: ["hwon", "hs", "hquorum", "hpv"],
  publication_possible: ["hwon", "hs", "hquorum", "hterm"],
} as const satisfies Record<string, readonly HypothesisId[]>;

export type ProgressTheoremId = keyof typeof OWN_HYPOTHESES;

export const PROGRESS_THEOREM_IDS = Object.keys(OWN_HYPOTHESES) as ProgressTheoremId[];

/** These say that some execution reaches the goal. A search can check them at every cluster. */
export const EXISTENCE_THEOREM_IDS = ["election_possible", "publication_possible"] as const;

export type ExistenceTheoremId = (typeof EXISTENCE_THEOREM_IDS)[number];

export const isExistenceTheorem = (name: string): name is ExistenceTheoremId =>
  EXISTENCE_THEOREM_IDS.some((id) => id === name);

export const theoremsOf = ({ kind }: Period): ProgressTheoremId[] =>
  PROGRESS_THEOREM_IDS.filter((id) => id.startsWith(kind));

export function unmetHypotheses(theorem: ProgressTheoremId, hypotheses: readonly Hypothesis[]): HypothesisId[] {
  const needed: readonly HypothesisId[] = [...OWN_HYPOTHESES[theorem], ...COMMON_HYPOTHESES];
  return needed.filter((id) => hypotheses.some((hypothesis) => hypothesis.id === id && !hypothesis.holds));
}
