import { idsOutside, MAX_NODE_ID, setOf } from "../model/nodeSet";
import { type Branch, currentBranch, otherBranches, withBranches } from "../scenario/branches";
import { InputError } from "../scenario/inputError";
import { LIMITS } from "../scenario/limits";
import type { Scenario, Step } from "../scenario/scenario";

/** The model's nodes are fixed for a run, so the new node is added to the setup, and a new first step stops it. */
export function withSpareNode(scenario: Scenario): Scenario {
  const { nodes, bootstrapConfigurations } = scenario.cluster;
  const [node] = idsOutside(setOf([...nodes.map(({ id }) => id), ...bootstrapConfigurations.flat()]));
  if (node === undefined || nodes.length >= LIMITS.nodes) {
    throw new InputError(
      `There is no room for another node: a cluster can have ${LIMITS.nodes}, with ids up to ${MAX_NODE_ID}.`,
    );
  }
  const stop: Step = { kind: "stop", node };
  const stopped = (branch: Branch): Branch => ({ ...branch, steps: [stop, ...branch.steps] });
  const grown = { ...scenario, cluster: { ...scenario.cluster, nodes: [...nodes, { id: node }] } };
  return withBranches(grown, stopped(currentBranch(scenario)), otherBranches(scenario).map(stopped));
}
