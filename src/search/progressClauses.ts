import { failedProofRun } from "../engine/progress/proofRun";
import { NODE_FIELDS, type NodeField, nodeFieldsRead } from "../expressions/nodeFields";
import { editOf } from "../expressions/rules";
import type { ModelKind } from "../model/input";
import { difference, MAX_NODE_ID, type NodeSet, sizeOf, union } from "../model/nodeSet";
import { isEdited, type Params } from "../model/params";
import { publishQuorum } from "../model/quorum";
import { GUARD_IDS_OF } from "../model/ruleIds";
import type { ExistenceTheoremId } from "../properties/progressTheorems";
import type { Clause } from "./clause";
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
  readonly fields: readonly NodeField[];
}

/**
 * What a proof's run depends on. It counts votes in order of id, so it is symmetric only if their order cannot matter:
 * no guard reads what counting changes, and no commit hangs on stopping at the right count.
 */
const NEEDS: Record<ExistenceTheoremId, (params: Params) => Needs> = {
  election_possible: (params) => ({
    reads: [],
    // A start-join keeps no other field.
    fields: ["currentTerm", "lastAcceptedState", ...readByEdits(params, ["startJoin"])],
    isSymmetric: !readByEdits(params, ["join"]).some((field) =>
      ["joinVotes", "electionWon", "lastPublishedVersion"].includes(field),
    ),
  }),
  publication_possible: (params) => ({
    reads: ["publishRequest", "publishResponse", "applyCommit"],
    fields: [
      ...NODE_FIELDS.filter((field) => field !== "joinVotes" && field !== "startedJoinSinceLastReboot"),
      ...readByEdits(params, ["startJoin", "publish", "respond"]),
    ],
    isSymmetric: !readByEdits(params, ["respond"]).includes("publishVotes") && isPublishQuorumMonotone(params),
    isPossible: ({ facts }) =>
      facts.sent.byKey.some(({ publishRequest, applyCommit }) => publishRequest.length > 0 && applyCommit.length === 0),
  }),
};

/** Met at a cluster from which a proof's run does not end at its goal. */
export function proofFails(theorem: ExistenceTheoremId, { params, meter }: Question): Clause {
  const { fields, ...needs } = NEEDS[theorem](params);
  return {
    ...needs,
    nodesIgnoreMessages: needs.reads.length === 0,
    acrossNodes: [
      {
        view: { includes: () => true, fields },
        check: (nodes, { facts }) =>
          failedProofRun(theorem, params, { nodes, sent: facts.sent }, ({ steps }) =>
            meter.charge(STEP_WORK * steps.length),
          ),
      },
    ],
  };
}
