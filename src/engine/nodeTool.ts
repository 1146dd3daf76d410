import { withVoters } from "../model/clusterState";
import { type CoordinationState, init, isBootstrapped } from "../model/coordinationState";
import { idsOutside, MAX_NODE_ID, NO_NODES, type NodeSet, only } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import type { Step } from "../scenario/scenario";
import type { StepFor } from "./dispatch";

// The commands of `opensearch-node` rewrite a stopped node's disk. The Lean has no such step, so its theorems do not
// speak of what follows one.

export const isToolStep = (step: Step | null): step is StepFor<"nodeTool"> =>
  step?.kind === "unsafeBootstrap" || step?.kind === "detachCluster";

/** A voter that no node is: OpenSearch's `MUST_JOIN_ELECTED_CLUSTER_MANAGER`. */
export const detachedVoters = (params: Params): NodeSet => only(idsOutside(params.nodes).at(-1) ?? MAX_NODE_ID);

export const canBootstrapUnsafely = (params: Params, node: CoordinationState): boolean =>
  isEligible(params, node.localNode) &&
  isBootstrapped(node) &&
  node.lastAcceptedState.lastCommittedConfiguration !== NO_NODES;

/** The node as it starts again. A command that refuses leaves the disk alone. */
export function afterTool(params: Params, node: CoordinationState, step: StepFor<"nodeTool">): CoordinationState {
  const { localNode, currentTerm, lastAcceptedState: state } = node;
  if (step.kind === "detachCluster")
    return init(localNode, 0, { ...withVoters(state, detachedVoters(params)), term: 0, clusterUUIDCommitted: false });
  const alone = { ...withVoters(state, only(localNode)), clusterUUIDKnown: true, clusterUUIDCommitted: true };
  return init(localNode, currentTerm, canBootstrapUnsafely(params, node) ? alone : state);
}
