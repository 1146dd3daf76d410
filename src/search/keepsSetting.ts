import { type NodeSet, only } from "../model/nodeSet";
import { configurationsOf } from "./actions";
import type { Bounds } from "./bounds";
import { keepsFaults } from "./faults";
import type { Question } from "./question";
import { type Renaming, renamedSet } from "./renaming";

/** Tells the renamings that keep the faults, the configurations on offer, the `named` sets, and those of rules and period. */
export function keepsSetting(
  { params, start, period }: Question,
  bounds: Bounds,
  named: readonly NodeSet[] = [],
): (renaming: Renaming) => boolean {
  const { eligible, strategy } = params;
  const distinguished = [
    eligible,
    ...(typeof strategy === "object" && "needsVoteOf" in strategy ? [only(strategy.needsVoteOf)] : []),
    ...(period ? [only(period.c), period.Q] : []),
    ...named,
  ];
  const families = [params.initConfs, configurationsOf(bounds), ...distinguished.map((set) => [set])];
  const keepsTheFaults = keepsFaults(start, params.nodes);
  return (renaming) =>
    keepsTheFaults(renaming) && families.every((sets) => sets.every((set) => sets.includes(renamedSet(renaming, set))));
}
