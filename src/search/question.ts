import { meetsGoal } from "../analysis/goals";
import type { RuledOut } from "../analysis/limits";
import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { failedProofRun, type ProofRules } from "../engine/progress/proofRun";
import { firstFrame, paramsOf } from "../engine/replay";
import type { Invariant } from "../model/params";
import type { Period } from "../model/periods";
import { CORE_THEOREM_IDS, isBuiltIn, PROPERTIES, type PropertyName } from "../properties/catalogue";
import { type ExistenceTheoremId, isExistenceTheorem } from "../properties/progressTheorems";
import type { Property } from "../properties/property";
import { InputError } from "../scenario/inputError";
import type { Scenario, Step } from "../scenario/scenario";
import type { Event } from "./event";
import { WorkMeter } from "./workMeter";

export type Settings = NonNullable<Scenario["search"]>;

/** A search as plain data, which can be sent to a worker. It starts after the last of `steps`. */
export interface SearchRequest extends Pick<Scenario, "cluster" | "steps" | "search"> {
  /** Keep to the steps that the open stable period allows. Otherwise a found run begins by ending it. */
  readonly withinPeriod?: boolean;
  /** The moves that a task forbids. The search treats them as it does the steps that a fault holds back. */
  readonly forbid?: readonly RuledOut[];
  /** Asks whether a majority gets there, and not only whether the steps of an existence theorem's proof do. */
  readonly allowsDetours?: boolean;
}

/** A request, replayed to its start. */
export interface Question extends ProofRules {
  readonly start: Frame & Pick<SearchRequest, "forbid">;
  /** The steps between the request's and `start`. */
  readonly opening: readonly Step[];
  readonly period: Period | null;
  readonly settings: Settings;
  /** Without a goal, the search looks for a run that breaks one of these. */
  readonly properties: readonly Property[];
  readonly invariants: readonly Invariant[];
  /** Or for a cluster from which the proof of one of these fails. */
  readonly existenceTheorems: readonly ExistenceTheoremId[];
  readonly meter: WorkMeter;
}

export function questionOf(request: SearchRequest): Question {
  const { cluster, steps, search = {}, withinPeriod, forbid, allowsDetours = false } = request;
  const params = paramsOf(cluster);
  const last = advanceAll(params, firstFrame(cluster), steps);
  const opening: Step[] = last.period && !withinPeriod ? [{ kind: "endPeriod" }] : [];
  const start = advanceAll(params, last, opening);
  const asked = [...new Set(propertiesToBreak(search))];
  const unknown = asked.find(
    (id) => !isBuiltIn(id) && !isExistenceTheorem(id) && !params.invariants?.some(({ name }) => name === id),
  );
  if (unknown !== undefined && !search.goal) throw new InputError(`There is no property ${unknown}.`);
  const doubted = start.inference?.withheld.find(({ property }) => asked.includes(property));
  if (doubted && !search.goal) {
    throw new InputError(
      `From step ${doubted.since} on, a verdict on ${doubted.property} would rest on inferred steps. Search from an earlier step.`,
    );
  }
  return {
    params,
    allowsDetours,
    start: forbid?.length ? { ...start, forbid } : start,
    opening,
    period: start.period,
    settings: search,
    properties: asked.filter(isBuiltIn).map((id) => PROPERTIES[id]),
    invariants: params.invariants?.filter(({ name }) => asked.includes(name)) ?? [],
    existenceTheorems: asked.filter(isExistenceTheorem),
    meter: new WorkMeter(),
  };
}

export const propertiesToBreak = ({ properties }: Settings): readonly PropertyName[] => properties ?? CORE_THEOREM_IDS;

export const brokenProperty = (question: Question, frame: Frame): PropertyName | undefined =>
  frame.audit.violations.find(({ property }) => propertiesToBreak(question.settings).includes(property))?.property ??
  question.existenceTheorems.find((theorem) => failedProofRun(theorem, question, frame.cluster));

/** Judged as the debugger judges it, with none of the search's tables. */
export const isAnswer = (question: Question, frame: Frame): boolean =>
  question.settings.goal ? meetsGoal(frame, question.settings.goal) : brokenProperty(question, frame) !== undefined;

/** The steps of the model that take effect, up to the first cluster that answers the question. */
export function eventsUntilAnswer(question: Question, steps: readonly Step[]): Event[] {
  const { params, start } = question;
  const events: Event[] = [];
  let frame = start;
  for (const step of steps) {
    frame = advance(params, frame, step);
    const { outcome } = frame;
    if (outcome.type === "accepted") events.push({ node: outcome.node.localNode, input: outcome.input });
    if (isAnswer(question, frame)) return events;
  }
  throw new InputError("This run breaks nothing, so there is nothing to keep while shortening it.");
}
