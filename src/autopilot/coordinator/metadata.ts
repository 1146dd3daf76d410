import type { ClusterState } from "../../model/clusterState";
import { votersOf } from "../../model/clusterState";
import { has, type NodeId, type NodeSet } from "../../model/nodeSet";

/** What a real cluster state holds beyond the model's fields. It travels and is stored with the state. */
export interface Metadata {
  readonly members: NodeSet;
  readonly exclusions: NodeSet;
  /** The step at which the cluster's first state was published; null before that. */
  readonly clusterUUID: number | null;
}

export const nodeMayWinElection = (state: ClusterState, { exclusions }: Metadata, node: NodeId): boolean =>
  has(votersOf(state), node) || !has(exclusions, node);
