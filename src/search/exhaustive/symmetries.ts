import { idsOf, type NodeId, type NodeSet, only, setOf } from "../../model/nodeSet";
import { areSymmetric } from "../../model/rules";
import { send } from "../../model/sent";
import { conditionsOf } from "../../scenario/goals";
import { configurationsOf } from "../actions";
import type { Bounds } from "../bounds";
import { keepsFaults } from "../faults";
import type { Question } from "../question";
import { type Renaming, renamedMessage, renamedSet } from "../renaming";
import { at } from "../tables/intList";

/** More nodes have more permutations than are worth trying on every set of messages. */
const MAX_PERMUTED_NODES = 6;

export const IDENTITY: Renaming = new Map();

/** The given order comes first. */
function permutationsOf(ids: readonly NodeId[]): NodeId[][] {
  if (ids.length === 0) return [[]];
  return ids.flatMap((id, index) => permutationsOf(ids.toSpliced(index, 1)).map((rest) => [id, ...rest]));
}

/** Sets of nodes that mean something to the rules, the period or the goal. */
function namedSets({ params, period, settings }: Question): NodeSet[] {
  const { eligible, strategy } = params;
  return [
    eligible,
    ...(typeof strategy === "object" && "needsVoteOf" in strategy ? [only(strategy.needsVoteOf)] : []),
    ...(period ? [only(period.c), period.Q] : []),
    ...(settings.goal ? conditionsOf(settings.goal) : []).flatMap((condition) => {
      if (condition.kind === "voters") return [setOf(condition.voters)];
      return "node" in condition && condition.node ? [only(condition.node)] : [];
    }),
  ];
}

/**
 * The renamings of nodes that change neither what may happen nor what is looked for, the identity first. The nodes'
 * states at the start need not be alike: whatever follows a renamed cluster is a renaming of what follows the cluster.
 */
export function symmetriesOf(question: Question, bounds: Bounds): Renaming[] {
  const { params, start } = question;
  if (!areSymmetric(params.rules)) return [IDENTITY];
  const { sent } = start.cluster;
  const families = [params.initConfs, configurationsOf(bounds), ...namedSets(question).map((set) => [set])];
  const ids = idsOf(params.nodes).slice(-MAX_PERMUTED_NODES);
  return permutationsOf(ids)
    .map((images): Renaming => new Map(ids.map((id, index) => [id, at(images, index)])))
    .filter(keepsFaults(start, params.nodes))
    .filter(
      (renaming) =>
        families.every((sets) => sets.every((set) => sets.includes(renamedSet(renaming, set)))) &&
        sent.log.every((message) => send(sent, renamedMessage(renaming, message)) === sent),
    );
}
