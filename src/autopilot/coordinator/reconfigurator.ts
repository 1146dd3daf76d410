import { difference, has, idsOf, type NodeId, type NodeSet, setOf, sizeOf, union } from "../../model/nodeSet";
import { hasQuorum } from "../../model/quorum";

interface ReconfigureInput {
  readonly autoShrink: boolean;
  /** The eligible members whose votes the leader has recorded. */
  readonly live: NodeSet;
  readonly retired: NodeSet;
  readonly leader: NodeId;
  readonly current: NodeSet;
}

const roundDownToOdd = (size: number): number => size - (size % 2 === 0 ? 1 : 0);

/** The voting configuration that the leader should have: `Reconfigurator.reconfigure`. */
export function reconfigure({ autoShrink, live, retired, leader, current }: ReconfigureInput): NodeSet {
  const keptVoters = sizeOf(difference(current, retired));
  const shrunk = keptVoters < 3 ? 1 : 3;
  const size = Math.max(roundDownToOdd(sizeOf(difference(live, retired))), autoShrink ? shrunk : keptVoters);
  const rank = (id: NodeId): number => 4 * Number(id === leader) + 2 * Number(has(live, id)) + Number(has(current, id));
  const ranked = idsOf(difference(union(live, current), retired)).sort((a, b) => rank(b) - rank(a) || a - b);
  const proposed = setOf(ranked.slice(0, size));
  return hasQuorum(proposed, live) ? proposed : current;
}
