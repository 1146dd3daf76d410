import { paramsOf } from "../../../engine/replay";
import { idsOf, idsOutside } from "../../../model/nodeSet";
import type { ClusterSetup, NodeSetup } from "../../../scenario/scenario";

/** A lone bootstrap configuration of all eligible nodes follows them; any other was chosen on purpose, and stays. */
export function withNodes(setup: ClusterSetup, nodes: readonly NodeSetup[]): ClusterSetup {
  const { initConfs, eligible } = paramsOf(setup);
  const { strategy } = setup;
  const isOrphaned =
    typeof strategy === "object" && "needsVoteOf" in strategy && nodes.every(({ id }) => id !== strategy.needsVoteOf);
  const next: ClusterSetup = { ...setup, nodes, ...(isOrphaned && { strategy: "default" }) };
  const follows = initConfs.length === 1 && initConfs[0] === eligible;
  return follows ? { ...next, bootstrapConfigurations: [idsOf(paramsOf(next).eligible)] } : next;
}

export function resized(setup: ClusterSetup, size: number): ClusterSetup {
  const spare = idsOutside(paramsOf(setup).nodes).map((id) => ({ id }));
  return withNodes(setup, [...setup.nodes, ...spare].slice(0, size));
}
