import type { ClusterState } from "../clusterState";
import { type CoordinationState, isBootstrapped } from "../coordinationState";
import { NO_NODES } from "../nodeSet";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly state: ClusterState;
}

/** What the Java asserts on entering `setInitialState`. */
export function initialStateContract(node: CoordinationState, state: ClusterState): boolean {
  return (
    node.lastAcceptedState.term === 0 &&
    node.lastAcceptedState.lastCommittedConfiguration === NO_NODES &&
    node.lastPublishedVersion === 0 &&
    node.lastPublishedConfiguration === NO_NODES &&
    !node.electionWon &&
    node.joinVotes === NO_NODES &&
    node.publishVotes === NO_NODES &&
    state.term === 0 &&
    state.version === node.lastAcceptedState.version &&
    state.lastAcceptedConfiguration !== NO_NODES &&
    state.lastCommittedConfiguration !== NO_NODES
  );
}

const guards = {
  "bootstrap.allowedConfiguration": (_, { state }, params) =>
    params.initConfs.includes(state.lastAcceptedConfiguration),
  "bootstrap.once": (node) => !isBootstrapped(node),
  "bootstrap.contract": (node, { state }) => initialStateContract(node, state),
} satisfies Guards<"bootstrap", Arguments>;

/** A node learns who the first voters are. */
export const setInitialState: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node, { state }) => ({ node: { ...node, lastAcceptedState: state }, sent: null }),
};
