/** Work is counted in operations: one for each name, literal, operator, field and call that is computed. */
export const EXPRESSION_LIMITS = {
  length: 2_000,
  nesting: 64,
  /** The most that a rule could ever take. It is checked before the rule runs, so that a rule always has a value. */
  ruleWork: 10_000,
  /** One computation of an invariant with its witness, of a goal, or of all watches at a step. */
  work: 2_000_000,
  /** All invariants together, over one run; likewise all watches, where a whole run is reported. */
  runWork: 100_000_000,
} as const;
