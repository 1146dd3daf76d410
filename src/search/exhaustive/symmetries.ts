import { idsOf, type NodeId } from "../../model/nodeSet";
import { areSymmetric } from "../../model/rules";
import { send } from "../../model/sent";
import type { Bounds } from "../bounds";
import { clausesOf } from "../clauses";
import { keepsSetting } from "../keepsSetting";
import type { Question } from "../question";
import { IDENTITY, type Renaming, renamedMessage } from "../renaming";
import { at } from "../tables/intList";

/** More nodes have more permutations than are worth trying on every set of messages. */
const MAX_PERMUTED_NODES = 6;

/** The given order comes first. */
function permutationsOf(ids: readonly NodeId[]): NodeId[][] {
  if (ids.length === 0) return [[]];
  return ids.flatMap((id, index) => permutationsOf(ids.toSpliced(index, 1)).map((rest) => [id, ...rest]));
}

/**
 * Tells the renamings of nodes that change neither what may happen nor what is looked for; null if rules or properties
 * tell ids apart. The nodes' states at the start need not be alike, since the successors of a renamed cluster are the
 * renamed successors of the cluster.
 */
export function symmetryTest(question: Question, bounds: Bounds): ((renaming: Renaming) => boolean) | null {
  const { params, start } = question;
  const clauses = clausesOf(question);
  if (!areSymmetric(params.rules) || !clauses.every(({ isSymmetric }) => isSymmetric)) return null;
  const { sent } = start.cluster;
  const named = clauses.flatMap(({ namedSets = [] }) => namedSets);
  const keepsTheSetting = keepsSetting(question, bounds, named);
  return (renaming) =>
    keepsTheSetting(renaming) &&
    sent.log.toArray().every((message) => send(sent, renamedMessage(renaming, message)) === sent);
}

/** The symmetry group of a question, the identity first. */
export function symmetriesOf(question: Question, bounds: Bounds): Renaming[] {
  const isSymmetry = symmetryTest(question, bounds);
  if (!isSymmetry) return [IDENTITY];
  const ids = idsOf(question.params.nodes).slice(-MAX_PERMUTED_NODES);
  return permutationsOf(ids)
    .map((images): Renaming => new Map(ids.map((id, index) => [id, at(images, index)])))
    .filter(isSymmetry);
}
