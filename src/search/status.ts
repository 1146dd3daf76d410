import type { Bounds } from "./bounds";
import type { Finding } from "./finding";

/** Bounds within which every state was covered, and nothing found. */
export interface Coverage {
  readonly bounds: Bounds;
  readonly states: number;
  /** Where a question has pre-vote theorems among others: what their own search covered. */
  readonly preVoting?: Coverage | null;
}

/** What a job has done so far. It changes this as it goes. */
export interface Status {
  /** The widest bounds of the search. */
  bounds: Bounds | null;
  /** The length of the shortest run that any job has. Its caller lowers it. */
  limit: number;
  finding: Finding | null;
  states: number;
  depth: number;
  runs: number;
  covered: Coverage | null;
  /** Within the widest bounds no run has fewer steps. */
  atLeast: number;
  /** A guided job has attempted `GUIDED_BUDGET` steps, and may be stopped once the exhaustive one has ended. */
  isBudgetSpent: boolean;
  /** The limit that ended the job: on its tables, or on the work of computing what it looks for. */
  limitReached: "memory" | "work" | null;
}

export const newStatus = (): Status => ({
  bounds: null,
  limit: Number.POSITIVE_INFINITY,
  finding: null,
  states: 0,
  depth: 0,
  runs: 0,
  covered: null,
  atLeast: 0,
  isBudgetSpent: false,
  limitReached: null,
});
