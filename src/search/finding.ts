import { advance } from "../engine/advance";
import type { PropertyName } from "../properties/catalogue";
import type { Step } from "../scenario/scenario";
import type { Event } from "./event";
import { linearize } from "./linearization";
import { brokenProperty, isAnswer, type Question } from "./question";

/** A run that answers a search. */
export interface Finding {
  /** To be appended to the request's steps. */
  readonly steps: readonly Step[];
  /** Its steps of the model; the end of a stable period does not count. */
  readonly length: number;
  /** What it breaks. A run to a goal has none. */
  readonly property?: PropertyName;
}

/** Nothing is reported on the word of the search's tables: each run is first replayed as the debugger replays it. */
export function verified({ params, start, opening, settings }: Question, events: readonly Event[]): Finding {
  const steps: Step[] = [];
  let frame = start;
  for (const step of linearize(params, start.cluster, events)) {
    if (isAnswer(frame, settings)) break;
    frame = advance(params, frame, step);
    if (frame.outcome.type === "refused") break;
    steps.push(step);
  }
  if (!isAnswer(frame, settings)) throw new Error("A run that the search found does not replay");
  return {
    steps: steps.length > 0 ? [...opening, ...steps] : [],
    length: steps.length,
    ...(settings.goal ? {} : { property: brokenProperty(frame, settings) }),
  };
}
