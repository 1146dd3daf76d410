import { type ClusterState, isReconfiguring } from "../clusterState";
import { NO_NODES } from "../nodeSet";
import { electionQuorum } from "../quorum";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly state: ClusterState;
}

const guards = {
  "clientValue.elected": (node) => node.electionWon,
  "clientValue.previousAccepted": (node) => node.lastPublishedVersion === node.lastAcceptedState.version,
  "clientValue.sameTerm": (node, { state }) => state.term === node.currentTerm,
  "clientValue.newerVersion": (node, { state }) => state.version > node.lastPublishedVersion,
  "clientValue.oneReconfiguration": (node, { state }) =>
    state.lastAcceptedConfiguration === node.lastAcceptedState.lastAcceptedConfiguration ||
    !isReconfiguring(node.lastAcceptedState),
  "clientValue.votesCoverConfiguration": (node, { state }, params) =>
    electionQuorum(params, state.lastAcceptedConfiguration, node.joinVotes),
  "clientValue.contract": (node, { state }) =>
    state.lastCommittedConfiguration === node.lastAcceptedState.lastCommittedConfiguration,
} satisfies Guards<"clientValue", Arguments>;

/** A leader publishes a new state. */
export const handleClientValue: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node, { state }) => ({
    node: {
      ...node,
      lastPublishedVersion: state.version,
      lastPublishedConfiguration: state.lastAcceptedConfiguration,
      publishVotes: NO_NODES,
    },
    sent: {
      kind: "publishRequest",
      from: node.localNode,
      state,
      parentTerm: node.lastAcceptedState.term,
      parentVersion: node.lastAcceptedState.version,
    },
  }),
};
