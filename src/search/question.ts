import { meetsGoal } from "../analysis/goals";
import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { firstFrame, paramsOf } from "../engine/replay";
import type { Params } from "../model/params";
import type { Period } from "../model/periods";
import { CORE_THEOREM_IDS, type PropertyName } from "../properties/catalogue";
import { propertyNamed } from "../properties/invariants";
import type { Property } from "../properties/property";
import { InputError } from "../scenario/inputError";
import type { Scenario, Step } from "../scenario/scenario";
import type { Event } from "./event";

export type Settings = NonNullable<Scenario["search"]>;

/** A search as plain data, which can be sent to a worker. It starts after the last of `steps`. */
export interface SearchRequest extends Pick<Scenario, "cluster" | "steps" | "search"> {
  /** Keep to the steps that the open stable period allows. Otherwise a found run begins by ending it. */
  readonly withinPeriod?: boolean;
}

/** A request, replayed to its start. */
export interface Question {
  readonly params: Params;
  readonly start: Frame;
  /** The steps between the request's and `start`. */
  readonly opening: readonly Step[];
  readonly period: Period | null;
  readonly settings: Settings;
  /** Without a goal, the search looks for a run that breaks one of these. */
  readonly properties: readonly Property[];
}

export function questionOf({ cluster, steps, search = {}, withinPeriod }: SearchRequest): Question {
  const params = paramsOf(cluster);
  const last = advanceAll(params, firstFrame(cluster), steps);
  const opening: Step[] = last.period && !withinPeriod ? [{ kind: "endPeriod" }] : [];
  const start = advanceAll(params, last, opening);
  const properties = propertiesToBreak(search).map((id) => propertyNamed(params, id));
  return { params, start, opening, period: start.period, settings: search, properties };
}

export const propertiesToBreak = ({ properties }: Settings): readonly PropertyName[] => properties ?? CORE_THEOREM_IDS;

export const brokenProperty = (frame: Frame, settings: Settings): PropertyName | undefined =>
  frame.audit.violations.find(({ property }) => propertiesToBreak(settings).includes(property))?.property;

/** Judged as the debugger judges it, with none of the search's tables. */
export const isAnswer = (frame: Frame, settings: Settings): boolean =>
  settings.goal ? meetsGoal(frame, settings.goal) : brokenProperty(frame, settings) !== undefined;

/** The steps of the model that take effect, up to the first cluster that answers the question. */
export function eventsUntilAnswer({ params, start, settings }: Question, steps: readonly Step[]): Event[] {
  const events: Event[] = [];
  let frame = start;
  for (const step of steps) {
    frame = advance(params, frame, step);
    const { outcome } = frame;
    if (outcome.type === "accepted") events.push({ node: outcome.node.localNode, input: outcome.input });
    if (isAnswer(frame, settings)) return events;
  }
  throw new InputError("This run breaks nothing, so there is nothing to keep while shortening it.");
}
