import { type ClusterState, type Key, sameState } from "./clusterState";
import { NO_NODES, type NodeId, type NodeSet } from "./nodeSet";

/** One node. Only `currentTerm` and `lastAcceptedState` are on disk; a restart loses the rest. */
export interface CoordinationState {
  readonly localNode: NodeId;
  readonly currentTerm: number;
  readonly lastAcceptedState: ClusterState;
  readonly joinVotes: NodeSet;
  readonly startedJoinSinceLastReboot: boolean;
  readonly electionWon: boolean;
  readonly lastPublishedVersion: number;
  readonly lastPublishedConfiguration: NodeSet;
  readonly publishVotes: NodeSet;
}

/** A node that has just started from what its disk holds. */
export function init(localNode: NodeId, currentTerm: number, lastAcceptedState: ClusterState): CoordinationState {
  return {
    localNode,
    currentTerm,
    lastAcceptedState,
    joinVotes: NO_NODES,
    startedJoinSinceLastReboot: false,
    electionWon: false,
    lastPublishedVersion: 0,
    lastPublishedConfiguration: lastAcceptedState.lastAcceptedConfiguration,
    publishVotes: NO_NODES,
  };
}

export function sameNode(a: CoordinationState, b: CoordinationState): boolean {
  return (Object.keys(a) as (keyof CoordinationState)[]).every((field) =>
    field === "lastAcceptedState" ? sameState(a[field], b[field]) : a[field] === b[field],
  );
}

export const isBootstrapped = (node: CoordinationState): boolean =>
  node.lastAcceptedState.lastAcceptedConfiguration !== NO_NODES;

export const lastPublishedKey = (node: CoordinationState): Key => ({
  term: node.currentTerm,
  version: node.lastPublishedVersion,
});
