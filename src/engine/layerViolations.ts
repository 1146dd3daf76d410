import type { Cluster } from "../model/cluster";
import { idsOf, type NodeId, type NodeSet, withId } from "../model/nodeSet";
import type { Params } from "../model/params";
import {
  type Counting,
  PRE_VOTE_THEOREM_IDS,
  PRE_VOTE_THEOREMS,
  type PreVoteTheoremId,
} from "../properties/preVoteTheorems";
import {
  isExistenceTheorem,
  type ProgressTheoremId,
  theoremsOf,
  unmetHypotheses,
} from "../properties/progressTheorems";
import { atNodes, type Witness } from "../properties/property";
import type { OpenPeriod } from "./periods";
import { conclusionOf } from "./progress/conclusions";

export interface PreVoteViolation {
  readonly property: PreVoteTheoremId;
  readonly counting: Counting;
  readonly culprits: NodeSet;
}

export interface ProgressViolation {
  readonly property: ProgressTheoremId;
  readonly period: OpenPeriod;
}

/** The first failure of a theorem about a round or a period. It is an event, so no later step mends it. */
export type LayerViolation = (PreVoteViolation | ProgressViolation) & {
  readonly since: number;
  readonly witness: Witness;
};

/** Keeps the list itself unless a theorem fails for the first time. */
function withNew(known: readonly LayerViolation[], found: readonly LayerViolation[]): readonly LayerViolation[] {
  const news = found.filter(({ property }) => known.every((violation) => violation.property !== property));
  return news.length === 0 ? known : [...known, ...news];
}

const witnessOf = (nodes: NodeSet, actor: NodeId): Witness => atNodes(idsOf(withId(nodes, actor)));

/** After step number `index`, in which a round handles an answer. */
export function withPreVoteViolations(
  known: readonly LayerViolation[],
  counting: Counting,
  index: number,
): readonly LayerViolation[] {
  const found = PRE_VOTE_THEOREM_IDS.flatMap((property) => {
    const culprits = PRE_VOTE_THEOREMS[property](counting);
    if (culprits === null) return [];
    const witness = witnessOf(culprits, counting.round.localNode);
    return { property, since: index, witness, counting, culprits };
  });
  return withNew(known, found);
}

/** Adds each progress theorem whose conclusion fails in the cluster although all of its hypotheses held. */
export function withProgressViolations(
  known: readonly LayerViolation[],
  params: Params,
  period: OpenPeriod | null,
  cluster: Cluster,
  index: number,
): readonly LayerViolation[] {
  if (!period) return known;
  const found = theoremsOf(period)
    // An existence theorem speaks of the period's start alone.
    .filter(
      (id) =>
        (period.beganAt === index || !isExistenceTheorem(id)) && unmetHypotheses(id, period.hypotheses).length === 0,
    )
    .filter((id) => conclusionOf(id, params, period, cluster).status === "failed")
    .map((property) => ({ property, since: index, witness: witnessOf(period.Q, period.c), period }));
  return withNew(known, found);
}
