import { type Cluster, nodeOf } from "./cluster";
import { withVoters } from "./clusterState";
import type { Input } from "./input";
import { idsOf, type NodeId } from "./nodeSet";
import { deliveryOf, type ModelStep, nextState, stateField } from "./steps";

/** The inverse of `inputOf`: the shortest way to write an input down. */
export function stepOf(cluster: Cluster, node: NodeId, input: Input): ModelStep {
  const current = nodeOf(cluster, node);
  const accepted = current.lastAcceptedState;
  switch (input.kind) {
    case "bootstrap": {
      const voters = input.state.lastAcceptedConfiguration;
      const base = withVoters(accepted, voters);
      return { kind: input.kind, node, configuration: idsOf(voters), ...stateField(base, input.state) };
    }
    case "startJoin":
      return { kind: input.kind, node, candidate: input.candidate, term: input.term };
    case "clientValue":
      return { kind: input.kind, node, ...stateField(nextState(current), input.state) };
    case "restart":
      return { kind: input.kind, node, ...stateField(accepted, input.state) };
    case "restartAny":
      return { kind: input.kind, node, term: input.term, ...stateField(accepted, input.state) };
    default:
      return deliveryOf(cluster.sent, node, input.message);
  }
}
