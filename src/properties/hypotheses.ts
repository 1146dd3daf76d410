import { type Cluster, nodeOf } from "../model/cluster";
import { type ClusterState, freshness, keyLE } from "../model/clusterState";
import { type CoordinationState, lastPublishedKey } from "../model/coordinationState";
import type { PublishRequest } from "../model/messages";
import { modelRulesChanged } from "../model/missingRule";
import { idsOf, NO_NODES, type NodeId, type NodeSet, withId } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import type { Period } from "../model/periods";
import { hasQuorum } from "../model/quorum";
import { seriesOf } from "../model/sent";
import { incompatibleBootstraps } from "./notions";

export type HypothesisId =
  ("hP" | "hes" | "hW" | "hQ") | ("hc" | "hterm" | "hfresh" | "hconf" | "hquorum") | ("hwon" | "hs" | "hpv");

/** What a progress theorem assumes of the cluster when its period begins. */
export interface Hypothesis {
  readonly id: HypothesisId;
  readonly holds: boolean;
  /** The nodes that break it, where it is about nodes. */
  readonly culprits: readonly NodeId[];
}

const given = (id: HypothesisId, holds: boolean): Hypothesis => ({ id, holds, culprits: [] });

function ofAll(
  id: HypothesisId,
  cluster: Cluster,
  set: NodeSet,
  test: (node: CoordinationState) => boolean,
): Hypothesis {
  const culprits = idsOf(set).filter((member) => !test(nodeOf(cluster, member)));
  return { id, holds: culprits.length === 0, culprits };
}

/** s: the node's latest publication with its current term and last published version. */
export function currentPublication(cluster: Cluster, c: NodeId): PublishRequest | undefined {
  return seriesOf(cluster.sent, lastPublishedKey(nodeOf(cluster, c)), c).publications.last;
}

/** The configurations that `hquorum` wants Q to be a quorum of: c's two and, in a publication, those of s. */
export function requiredQuorums(cluster: Cluster, { kind, c }: Pick<Period, "kind" | "c">): NodeSet[] {
  const s = kind === "publication" ? currentPublication(cluster, c) : undefined;
  return [nodeOf(cluster, c).lastAcceptedState, ...(s ? [s.state] : [])].flatMap((state) => [
    state.lastCommittedConfiguration,
    state.lastAcceptedConfiguration,
  ]);
}

export const isQuorumOfAll = (configurations: readonly NodeSet[], Q: NodeSet): boolean =>
  configurations.every((configuration) => hasQuorum(configuration, Q));

/** `hfresh`, for one member of Q. */
export const isNoFresher = (node: CoordinationState, accepted: ClusterState): boolean =>
  keyLE(freshness(node.lastAcceptedState), freshness(accepted));

/** The cluster in which a period begins, and whether an operator's tool had a part in it. */
export interface PeriodStart {
  readonly cluster: Cluster;
  readonly firstToolStep: number | null;
}

export function hypothesesOf(params: Params, { cluster, firstToolStep }: PeriodStart, period: Period): Hypothesis[] {
  const { c, t, Q } = period;
  const { lastAcceptedState: accepted, electionWon, publishVotes } = nodeOf(cluster, c);
  const isQuorum = isQuorumOfAll(requiredQuorums(cluster, period), Q);
  const common = [
    ofAll("hQ", cluster, Q, (node) => isEligible(params, node.localNode)),
    given("hP", incompatibleBootstraps(params) === null),
    given("hes", params.strategy === "default"),
    given("hW", modelRulesChanged(params).length === 0 && firstToolStep === null),
  ];
  if (period.kind === "election") {
    return [
      given("hc", isEligible(params, c)),
      ofAll("hterm", cluster, withId(Q, c), (node) => node.currentTerm < t),
      ofAll("hfresh", cluster, Q, (node) => isNoFresher(node, accepted)),
      given("hconf", accepted.lastAcceptedConfiguration !== NO_NODES),
      given("hquorum", isQuorum),
      ...common,
    ];
  }
  const hasPublished = currentPublication(cluster, c) !== undefined;
  return [
    given("hwon", electionWon),
    given("hs", hasPublished),
    given("hquorum", hasPublished && isQuorum),
    given("hpv", publishVotes === NO_NODES),
    ofAll("hterm", cluster, Q, (node) => node.currentTerm <= t),
    ...common,
  ];
}
