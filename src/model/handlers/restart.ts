import { type ClusterState, isUnconfigured, sameKey } from "../clusterState";
import { init } from "../coordinationState";
import { has } from "../nodeSet";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly state: ClusterState;
}

/** The disk keeps these fields; only a node that never joined a cluster may come back with others. */
export function restartState(before: ClusterState, after: ClusterState): boolean {
  const isKept =
    sameKey(before, after) &&
    after.lastCommittedConfiguration === before.lastCommittedConfiguration &&
    after.lastAcceptedConfiguration === before.lastAcceptedConfiguration &&
    after.clusterUUIDKnown === before.clusterUUIDKnown &&
    after.clusterUUIDCommitted === before.clusterUUIDCommitted;
  return isKept || (isUnconfigured(before) && !before.clusterUUIDKnown && isUnconfigured(after));
}

const guards = {
  "restart.eligible": (node, _, params) => has(params.eligible, node.localNode),
  "restart.keepsState": (node, { state }) => restartState(node.lastAcceptedState, state),
} satisfies Guards<"restart", Arguments>;

/** An eligible node comes back with what its disk holds. */
export const restart: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node, { state }) => ({ node: init(node.localNode, node.currentTerm, state), sent: null }),
};
