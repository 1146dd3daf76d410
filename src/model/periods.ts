import { type Cluster, nodeOf } from "./cluster";
import type { Key } from "./clusterState";
import { type Formula, isTrue } from "./formula";
import type { Input, ModelKind } from "./input";
import type { NodeId, NodeSet } from "./nodeSet";

/** The parameters of an `ElectionExec` or a `PublicationExec`, under the Lean's names. */
export interface Period {
  readonly kind: "election" | "publication";
  /** The candidate, or the publishing leader. */
  readonly c: NodeId;
  readonly t: number;
  readonly Q: NodeSet;
  /** (kt, kv): the key that c had accepted when the period began. Only an election reads it. */
  readonly k: Key;
}

export type RestrictionId =
  | `election.${"noBootstrap" | "noRivalTerm" | "noNewPublication" | "noFresherState" | "noRestart"}`
  | `publication.${"noHigherTerm" | "noNewPublication" | "noRestart"}`;

export function electionPeriod(cluster: Cluster, c: NodeId, t: number, Q: NodeSet): Period {
  const { term, version } = nodeOf(cluster, c).lastAcceptedState;
  return { kind: "election", c, t, Q, k: { term, version } };
}

export function publicationPeriod(cluster: Cluster, c: NodeId, Q: NodeSet): Period {
  return { ...electionPeriod(cluster, c, nodeOf(cluster, c).currentTerm, Q), kind: "publication" };
}

/** The Lean's variables: those of the period, the acting node n, and those of a start-join or a published state. */
export type PeriodVariable = "c" | "t" | "Q" | "kt" | "kv" | "n" | "src" | "t′" | "s.term" | "s.version";

export function valuesOf(
  { c, t, Q, k }: Period,
  n: NodeId,
  input: Input | null,
): { [Name in PeriodVariable]?: number } {
  const values = { c, t, Q, kt: k.term, kv: k.version, n };
  if (input?.kind === "startJoin") return { ...values, src: input.candidate, "t′": input.term };
  if (input?.kind !== "publish") return values;
  return { ...values, "s.term": input.message.state.term, "s.version": input.message.state.version };
}

/** What a period asks of one kind of step, beyond the rules. Without a premise, the Lean has no such constructor. */
export interface Restriction {
  readonly id: RestrictionId;
  readonly premise?: readonly [leanName: string, formula: Formula<PeriodVariable>];
}

const INSIDE: Formula<PeriodVariable> = [["n", "=", "c"], "or", ["n", "∈", "Q"]];
const OUTSIDE: Formula<PeriodVariable> = [["n", "≠", "c"], "and", ["n", "∉", "Q"]];
const OWN_REQUEST: Formula<PeriodVariable> = [["src", "=", "c"], "and", ["t′", "=", "t"]];
const NO_FRESHER: Formula<PeriodVariable> = [
  ["s.term", "<", "kt"],
  "or",
  [["s.term", "=", "kt"], "and", ["s.version", "≤", "kv"]],
];

export const RESTRICTIONS: Readonly<Record<Period["kind"], { readonly [Kind in ModelKind]?: Restriction }>> = {
  election: {
    bootstrap: { id: "election.noBootstrap", premise: ["hnq", OUTSIDE] },
    startJoin: { id: "election.noRivalTerm", premise: ["hstable", [["t′", "<", "t"], "or", OWN_REQUEST]] },
    clientValue: { id: "election.noNewPublication" },
    publish: { id: "election.noFresherState", premise: ["hfresh", [INSIDE, "implies", NO_FRESHER]] },
    restart: { id: "election.noRestart", premise: ["hnq", OUTSIDE] },
  },
  publication: {
    startJoin: { id: "publication.noHigherTerm", premise: ["hstable", [INSIDE, "implies", ["t′", "≤", "t"]]] },
    clientValue: { id: "publication.noNewPublication", premise: ["hn", ["n", "≠", "c"]] },
    restart: { id: "publication.noRestart", premise: ["hnc", ["n", "≠", "c"]] },
  },
};

/** The Lean's name for what a period asks of this kind of step, if it has a premise for it. */
export const premiseName = (period: Period["kind"], step: ModelKind): string | undefined =>
  RESTRICTIONS[period][step]?.premise?.[0];

/** Why a step that the rules allow is no `ElectionStep`, or `PublicationStep`, of this period. */
export function restrictionOf(period: Period, node: NodeId, input: Input): RestrictionId | null {
  const restriction = RESTRICTIONS[period.kind][input.kind];
  if (!restriction) return null;
  const { id, premise } = restriction;
  return premise && isTrue(premise[1], valuesOf(period, node, input)) ? null : id;
}
