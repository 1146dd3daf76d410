import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { failedProofRun } from "../engine/progress/proofRun";
import { TooMuchWork } from "../expressions/errors";
import { idsOf, type NodeId } from "../model/nodeSet";
import type { GuardId } from "../model/ruleIds";
import { stepOf } from "../model/stepOf";
import type { PropertyName } from "../properties/catalogue";
import { type ExistenceTheoremId, isExistenceTheorem } from "../properties/progressTheorems";
import type { Step } from "../scenario/scenario";
import type { Event } from "./event";
import { linearize } from "./linearization";
import { brokenProperty, isAnswer, type Question } from "./question";

/** How the run that a proof builds fails to end at its goal. */
export interface FailedProof {
  readonly c: NodeId;
  readonly t: number;
  readonly Q: readonly NodeId[];
  /** How many of the finding's steps lead up to the failure: to the first that is refused, or else all. */
  readonly shownAfter: number;
  /** Null if every step is taken, and the votes of Q do not suffice. */
  readonly refusal: { readonly node: NodeId; readonly rule: GuardId } | null;
}

/** A run that answers a search. */
export interface Finding {
  /** To be appended to the request's steps. */
  readonly steps: readonly Step[];
  /** Its steps of the model; the end of a stable period does not count, nor does a proof's run. */
  readonly length: number;
  /** What it breaks. A run to a goal has none. */
  readonly property?: PropertyName;
  /** For an existence theorem. The steps then end with the beginning of its stable period, and the proof's run. */
  readonly failedProof?: FailedProof;
}

function withProofRun(question: Question, last: Frame, theorem: ExistenceTheoremId, found: Finding): Finding {
  const { params } = question;
  const run = failedProofRun(theorem, question, last.cluster);
  if (!run) return found;
  const { c, t } = run;
  const Q = idsOf(run.Q);
  const begin: Step =
    theorem === "election_possible"
      ? { kind: "beginElection", node: c, term: t, voters: Q }
      : { kind: "beginPublication", node: c, voters: Q };
  const steps = [...found.steps, begin];
  let frame = advance(params, last, begin);
  let refusal: FailedProof["refusal"] = null;
  let shownAfter = steps.length + run.steps.length;
  for (const { node, input, refusedBy } of run.steps) {
    const step = stepOf(frame.cluster, node, input);
    steps.push(step);
    frame = advance(params, frame, step);
    if ((frame.outcome.type === "refused") !== (refusedBy !== null)) throw new Error("A proof's run does not replay");
    if (refusedBy && !refusal) [refusal, shownAfter] = [{ node, rule: refusedBy }, steps.length];
  }
  return { ...found, steps, failedProof: { c, t, Q, shownAfter, refusal } };
}

/** Nothing is reported on the word of the search's tables: each run is first replayed as the debugger replays it. */
export function verified(question: Question, events: readonly Event[]): Finding {
  const { params, start, opening, settings } = question;
  const steps: Step[] = [];
  let frame = start;
  for (const step of linearize(params, start.cluster, events)) {
    if (isAnswer(question, frame)) break;
    frame = advance(params, frame, step);
    if (frame.outcome.type === "refused") break;
    steps.push(step);
  }
  if (!isAnswer(question, frame)) {
    // The debugger gives up on an invariant once all of them together have taken too much work in a run.
    throw frame.audit.unchecked?.length ? new TooMuchWork() : new Error("A run that the search found does not replay");
  }
  const found = { steps: steps.length > 0 ? [...opening, ...steps] : [], length: steps.length };
  const property = settings.goal ? undefined : brokenProperty(question, frame);
  if (property === undefined) return found;
  return isExistenceTheorem(property)
    ? withProofRun(question, frame, property, { ...found, property })
    : { ...found, property };
}
