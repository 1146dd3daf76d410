import { failedProofRunFor, type ProofRun } from "../engine/progress/proofRun";
import { NODE_FIELDS, type NodeField, nodeFieldsRead } from "../expressions/nodeFields";
import { editOf } from "../expressions/rules";
import { freshness } from "../model/clusterState";
import { type CoordinationState, isBootstrapped } from "../model/coordinationState";
import type { ModelKind } from "../model/input";
import { difference, MAX_NODE_ID, type NodeSet, sizeOf, union } from "../model/nodeSet";
import { isEdited, type Params } from "../model/params";
import { publishQuorum } from "../model/quorum";
import { GUARD_IDS_OF } from "../model/ruleIds";
import type { ExistenceTheoremId } from "../properties/progressTheorems";
import type { Clause } from "./clause";
import type { Sight } from "./projections";
import type { Question } from "./question";

/** What a handler's step costs, in the operations of an expression. */
const STEP_WORK = 20;

/** The fields of a node that the edited guards of some steps read. */
function readByEdits(params: Params, kinds: readonly ModelKind[]): NodeField[] {
  return kinds
    .flatMap((kind): readonly (typeof GUARD_IDS_OF)[ModelKind][number][] => GUARD_IDS_OF[kind])
    .filter((rule) => isEdited(params, rule))
    .flatMap((rule) => {
      const edit = editOf(params.rules, rule);
      return edit ? nodeFieldsRead(edit) : NODE_FIELDS;
    });
}

const first = (count: number): NodeSet => (2 ** count - 1) as NodeSet;

/** Whether a further vote never undoes a quorum. For a rule that treats nodes alike, one case of each size is all. */
function isPublishQuorumMonotone(params: Params): boolean {
  const voters = sizeOf(params.nodes);
  for (let size = 0; size <= MAX_NODE_ID; size++) {
    const holds = (inside: number, outside: number): boolean =>
      publishQuorum(params, first(size), union(first(inside), difference(first(size + outside), first(size))));
    for (let inside = 0; inside <= Math.min(size, voters); inside++) {
      for (let outside = 0; inside + outside <= voters && size + outside <= MAX_NODE_ID; outside++) {
        const didHold = (inside > 0 && holds(inside - 1, outside)) || (outside > 0 && holds(inside, outside - 1));
        if (didHold && !holds(inside, outside)) return false;
      }
    }
  }
  return true;
}

interface Needs extends Pick<Clause, "reads" | "isSymmetric" | "isPossible"> {
  /** What it reads of c, and of each member of Q. */
  readonly centre: Sight;
  readonly others: Sight;
}

const valuesOf = (node: CoordinationState, fields: readonly NodeField[]): unknown[] =>
  fields.map((field) => node[field]);

/**
 * What a proof's run depends on. It counts votes in order of id, so it is symmetric only if their order cannot matter:
 * no guard reads what counting changes, and no commit hangs on stopping at the right count.
 */
const NEEDS: Record<ExistenceTheoremId, (params: Params) => Needs> = {
  election_possible(params) {
    // A start-join keeps only what is on disk, and its vote tells only how fresh that is.
    const edited = readByEdits(params, ["startJoin"]);
    const changedByCounting: readonly NodeField[] = ["joinVotes", "electionWon", "lastPublishedVersion"];
    return {
      reads: [],
      centre: (node) => (isBootstrapped(node) ? node.lastAcceptedState : null),
      others: (node) => [node.currentTerm, freshness(node.lastAcceptedState), valuesOf(node, edited)],
      isSymmetric: !readByEdits(params, ["join"]).some((field) => changedByCounting.includes(field)),
    };
  },
  publication_possible(params) {
    const ofVoter: NodeField[] = ["currentTerm", "lastAcceptedState", ...readByEdits(params, ["startJoin", "publish"])];
    const counting = readByEdits(params, ["respond"]);
    const ofLeader: NodeField[] = ["lastPublishedVersion", "lastPublishedConfiguration", "publishVotes", ...counting];
    return {
      reads: ["publishRequest", "publishResponse", "applyCommit"],
      centre: (node) => (node.electionWon ? valuesOf(node, ofLeader) : null),
      others: (node) => valuesOf(node, ofVoter),
      isSymmetric: !counting.includes("publishVotes") && isPublishQuorumMonotone(params),
      isPossible: ({ facts }) =>
        [...facts.sent.byKey.values()].some(
          ({ publishRequest, applyCommit }) => publishRequest.length > 0 && applyCommit.length === 0,
        ),
    };
  },
};

/** Met at a cluster from which a proof's run does not reach its goal. */
export function proofFails(theorem: ExistenceTheoremId, question: Question): Clause {
  const { params, meter } = question;
  const { centre, others, ...needs } = NEEDS[theorem](params);
  const charge = ({ steps }: ProofRun): void => meter.charge(STEP_WORK * steps.length);
  return {
    ...needs,
    nodesIgnoreMessages: needs.reads.length === 0,
    aroundNode: {
      centre,
      others,
      check: (c, nodes, { facts }) => failedProofRunFor(theorem, question, { nodes, sent: facts.sent }, c, charge),
    },
  };
}
