import type { ClusterState } from "../clusterState";
import type { PublishRequest } from "../messages";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly message: PublishRequest;
}

/** The older protocol has no terms, so there a new cluster manager may repeat a version. */
export function isZen1Takeover(accepted: ClusterState, state: ClusterState): boolean {
  return (
    state.term === 0 && state.clusterManagerNode !== null && state.clusterManagerNode !== accepted.clusterManagerNode
  );
}

const guards = {
  "publish.sameTerm": (node, { message }) => message.state.term === node.currentTerm,
  "publish.newerVersion": (node, { message }) =>
    message.state.term !== node.lastAcceptedState.term ||
    message.state.version > node.lastAcceptedState.version ||
    isZen1Takeover(node.lastAcceptedState, message.state),
} satisfies Guards<"publish", Arguments>;

/** A node stores a published state, and acknowledges it. */
export const handlePublishRequest: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node, { message: { from, state } }) => ({
    node: { ...node, lastAcceptedState: state },
    sent: { kind: "publishResponse", from: node.localNode, to: from, term: state.term, version: state.version },
  }),
};
