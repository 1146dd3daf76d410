import { useEffect, useReducer } from "react";
import type { Broken } from "../../../analysis/brokenProperties";
import { type Cause, findCause } from "../../../analysis/cause";
import type { Frame } from "../../../engine/frame";
import { frameAt, type Run } from "../../../engine/replay";
import { useRun } from "../../kit/app";

interface CauseSearch {
  readonly slices: Generator<void, Cause>;
  cause?: Cause;
}

/** By the frame of the violation, which stays the same object while steps are added after it. */
const searches = new WeakMap<Frame, Map<string, CauseSearch>>();

function proceed(search: CauseSearch): void {
  if (search.cause) return;
  const { done, value } = search.slices.next();
  if (done) search.cause = value;
}

function causeSearchFor(run: Run, violation: Broken): CauseSearch {
  const frame = frameAt(run, violation.since);
  const known = searches.get(frame) ?? new Map<string, CauseSearch>();
  let search = known.get(violation.property);
  if (!search) {
    search = { slices: findCause(run, violation) };
    searches.set(frame, known.set(violation.property, search));
    proceed(search);
  }
  return search;
}

/** The cause of a violation in the open run. A long run's is worked out between frames, and undefined until then. */
export function useCause(violation: Broken): Cause | undefined {
  const search = causeSearchFor(useRun(), violation);
  const { cause } = search;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (cause) return;
    const timer = setInterval(() => {
      proceed(search);
      if (search.cause) redraw();
    });
    return () => clearInterval(timer);
  }, [search, cause]);
  return cause;
}
