import { type Cluster, nodeOf } from "../../model/cluster";
import { difference, has, idsOf, NO_NODES, type NodeId, type NodeSet, setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { isExistenceTheorem, type ProgressTheoremId } from "../../properties/progressTheorems";
import type { OpenPeriod } from "../periods";
import { type Trial, trialFrom } from "./trial";
import { deliver, tallyOf, type VoteCollection } from "./voteCollection";
import { type DeadEnd, type Obstacle, remainingVotes, voteCollectionOf, witnessFrom } from "./witness";

/** How a progress theorem's conclusion stands in one cluster. It is evaluated there, whatever the hypotheses. */
export type Conclusion =
  | { readonly status: "waiting"; readonly on: "term" }
  | { readonly status: "waiting"; readonly on: "sending" | "counting"; readonly nodes: NodeSet }
  | { readonly status: "waiting"; readonly on: "steps"; readonly count: number }
  /** `missed`: the execution exists from the period's start, but the steps taken since have left it. */
  | { readonly status: "fulfilled"; readonly missed?: DeadEnd }
  | { readonly status: "failed"; readonly by: "obstacle"; readonly obstacle: Obstacle }
  | { readonly status: "failed"; readonly by: "deadEnd"; readonly deadEnd: DeadEnd }
  | { readonly status: "failed"; readonly by: "shortfall" };

const FULFILLED: Conclusion = { status: "fulfilled" };

const waitingOn = (on: "sending" | "counting", nodes: NodeSet): Conclusion | null =>
  nodes === NO_NODES ? null : { status: "waiting", on, nodes };

const failedBy = (obstacle: Obstacle): Conclusion => ({ status: "failed", by: "obstacle", obstacle });

/** Why c would not accept and count a vote that the node has sent. */
function obstacleToCounting(collection: VoteCollection, trial: Trial, node: NodeId): Obstacle | null {
  for (const vote of collection.votesSent(trial.cluster, node)) {
    const { refusal, cluster } = deliver(trial, vote);
    if (refusal || !has(tallyOf(collection, cluster), node)) return { node, rule: refusal ?? "vote.eligibleOnly" };
  }
  return null;
}

function votesAccepted(collection: VoteCollection, trial: Trial): Conclusion {
  const { kind, t, Q } = trial.period;
  const silent = idsOf(Q).filter((node) => collection.votesSent(trial.cluster, node).length === 0);
  for (const node of idsOf(Q)) {
    const mustAccept = kind === "publication" && silent.includes(node) && nodeOf(trial.cluster, node).currentTerm === t;
    const rule = mustAccept ? collection.cast(trial, node).refusal : null;
    const obstacle = rule ? { node, rule } : obstacleToCounting(collection, trial, node);
    if (obstacle) return failedBy(obstacle);
  }
  return waitingOn("sending", setOf(silent)) ?? FULFILLED;
}

function decidedOnceCounted(collection: VoteCollection, { period, cluster }: Trial): Conclusion {
  return (
    waitingOn("counting", difference(period.Q, tallyOf(collection, cluster))) ??
    (collection.isDecided(cluster) ? FULFILLED : { status: "failed", by: "shortfall" })
  );
}

function goalPossible(trial: Trial, start: Cluster): Conclusion {
  const witness = witnessFrom(trial, start);
  if (witness.type === "witness") {
    return witness.steps.length === 0 ? FULFILLED : { status: "waiting", on: "steps", count: witness.steps.length };
  }
  const wasPossible = trial.cluster !== start && witnessFrom({ ...trial, cluster: start }, start).type === "witness";
  return wasPossible ? { status: "fulfilled", missed: witness } : { status: "failed", by: "deadEnd", deadEnd: witness };
}

export function conclusionOf(
  theorem: ProgressTheoremId,
  params: Params,
  period: OpenPeriod,
  cluster: Cluster,
): Conclusion {
  const trial = trialFrom(params, period, cluster);
  const collection = voteCollectionOf(period, period.start);
  if (!collection) return failedBy({ node: period.c, rule: "nothingPublished" });
  if (isExistenceTheorem(theorem)) return goalPossible(trial, period.start);
  if (period.kind === "election" && nodeOf(cluster, period.c).currentTerm !== period.t) {
    return { status: "waiting", on: "term" };
  }
  return theorem.endsWith("_accepted") ? votesAccepted(collection, trial) : decidedOnceCounted(collection, trial);
}

export const isGoalReached = (period: OpenPeriod, cluster: Cluster): boolean =>
  voteCollectionOf(period, period.start)?.isDecided(cluster) ?? false;

/** The goal is reached, and c can count no further member of Q. */
export const isConcluded = (params: Params, period: OpenPeriod, cluster: Cluster): boolean =>
  isGoalReached(period, cluster) && remainingVotes(trialFrom(params, period, cluster), period.start).length === 0;
