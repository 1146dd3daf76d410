import { useEffect, useReducer } from "react";
import { type Cause, findCause } from "../../../analysis/cause";
import type { Frame } from "../../../engine/frame";
import { frameAt, type Run } from "../../../engine/replay";
import type { Violation } from "../../../properties/audit";
import { useRun } from "../../kit/app";

interface Inquiry {
  readonly slices: Generator<void, Cause>;
  cause?: Cause;
}

/** By the frame of the violation, which stays the same object while steps are added after it. */
const inquiries = new WeakMap<Frame, Map<string, Inquiry>>();

function proceed(inquiry: Inquiry): void {
  if (inquiry.cause) return;
  const { done, value } = inquiry.slices.next();
  if (done) inquiry.cause = value;
}

function inquiryInto(run: Run, violation: Violation): Inquiry {
  const frame = frameAt(run, violation.since);
  const known = inquiries.get(frame) ?? new Map<string, Inquiry>();
  let inquiry = known.get(violation.property);
  if (!inquiry) {
    inquiry = { slices: findCause(run, violation) };
    inquiries.set(frame, known.set(violation.property, inquiry));
    proceed(inquiry);
  }
  return inquiry;
}

/** The cause of a violation in the open run. A long run's is worked out between frames, and undefined until then. */
export function useCause(violation: Violation): Cause | undefined {
  const inquiry = inquiryInto(useRun(), violation);
  const { cause } = inquiry;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (cause) return;
    const timer = setInterval(() => {
      proceed(inquiry);
      if (inquiry.cause) redraw();
    });
    return () => clearInterval(timer);
  }, [inquiry, cause]);
  return cause;
}
