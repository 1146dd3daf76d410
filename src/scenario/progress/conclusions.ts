import { type Cluster, nodeOf } from "../../model/cluster";
import { difference, has, idsOf, NO_NODES, type NodeId, type NodeSet, setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import type { ProgressTheoremId } from "../../properties/progressTheorems";
import type { OpenPeriod } from "../run/frame";
import { type Ballot, deliver, tallyOf } from "./ballots";
import { type Walk, walkFrom } from "./walk";
import { ballotOf, type DeadEnd, type Obstacle, remainingVotes, wayToGoal } from "./witness";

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
function obstacleToCounting(ballot: Ballot, walk: Walk, node: NodeId): Obstacle | null {
  for (const vote of ballot.votesSent(walk.cluster, node)) {
    const { refusal, cluster } = deliver(walk, vote);
    if (refusal || !has(tallyOf(ballot, cluster), node)) return { node, rule: refusal ?? "vote.eligibleOnly" };
  }
  return null;
}

function votesAccepted(ballot: Ballot, walk: Walk): Conclusion {
  const { kind, t, Q } = walk.period;
  const silent = idsOf(Q).filter((node) => ballot.votesSent(walk.cluster, node).length === 0);
  for (const node of idsOf(Q)) {
    const mustAccept = kind === "publication" && silent.includes(node) && nodeOf(walk.cluster, node).currentTerm === t;
    const rule = mustAccept ? ballot.cast(walk, node).refusal : null;
    const obstacle = rule ? { node, rule } : obstacleToCounting(ballot, walk, node);
    if (obstacle) return failedBy(obstacle);
  }
  return waitingOn("sending", setOf(silent)) ?? FULFILLED;
}

function decidedOnceCounted(ballot: Ballot, { period, cluster }: Walk): Conclusion {
  return (
    waitingOn("counting", difference(period.Q, tallyOf(ballot, cluster))) ??
    (ballot.isDecided(cluster) ? FULFILLED : { status: "failed", by: "shortfall" })
  );
}

function goalPossible(walk: Walk, start: Cluster): Conclusion {
  const way = wayToGoal(walk, start);
  if (way.type === "way") {
    return way.steps.length === 0 ? FULFILLED : { status: "waiting", on: "steps", count: way.steps.length };
  }
  const wasPossible = walk.cluster !== start && wayToGoal({ ...walk, cluster: start }, start).type === "way";
  return wasPossible ? { status: "fulfilled", missed: way } : { status: "failed", by: "deadEnd", deadEnd: way };
}

export const isExistence = (theorem: ProgressTheoremId): boolean => theorem.endsWith("_possible");

export function conclusionOf(
  theorem: ProgressTheoremId,
  params: Params,
  period: OpenPeriod,
  cluster: Cluster,
): Conclusion {
  const walk = walkFrom(params, period, cluster);
  const ballot = ballotOf(period, period.start);
  if (!ballot) return failedBy({ node: period.c, rule: "nothingPublished" });
  if (isExistence(theorem)) return goalPossible(walk, period.start);
  if (period.kind === "election" && nodeOf(cluster, period.c).currentTerm !== period.t) {
    return { status: "waiting", on: "term" };
  }
  return theorem.endsWith("_accepted") ? votesAccepted(ballot, walk) : decidedOnceCounted(ballot, walk);
}

export const isGoalReached = (period: OpenPeriod, cluster: Cluster): boolean =>
  ballotOf(period, period.start)?.isDecided(cluster) ?? false;

/** The goal is reached, and c can count no further member of Q. */
export const isConcluded = (params: Params, period: OpenPeriod, cluster: Cluster): boolean =>
  isGoalReached(period, cluster) && remainingVotes(walkFrom(params, period, cluster), period.start).length === 0;
