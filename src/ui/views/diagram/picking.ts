import { mustHold } from "../../../analysis/brokenProperties";
import { frameAt, type Run } from "../../../engine/replay";
import { type Marks, marksOfEnvelope, marksOfStep, marksOfViolation } from "../../../store/marks";
import { distanceBetween, type Point } from "../picture/geometry";
import { arrowOf, distanceTo } from "./arrows";
import { dotRadius, type Scale } from "./lanes";
import { placeOf } from "./strokes";

const REACH = 4;

export const stepAt = ({ steps }: Run, { origin, pitch }: Scale, x: number): number =>
  Math.max(0, Math.min(steps.length, Math.round(origin + x / pitch)));

/** What a click selects: the step under it, or the violation that the step brings, or else a message. */
export function marksAt(run: Run, scale: Scale, point: Point, lastInView: number): Marks | null {
  const frame = frameAt(run, stepAt(run, scale, point.x));
  const place = placeOf(scale, frame);
  if (frame.step && distanceBetween(place, point) <= dotRadius(scale) + REACH + 1) {
    const violation = frame.audit.violations.find((it) => it.since === frame.index && mustHold(it));
    return violation ? marksOfViolation(run, frame, violation) : marksOfStep(frame);
  }
  const [nearest] = run.frames
    .slice(frame.index, lastInView + 1)
    .flatMap((other) => {
      const arrow = arrowOf(scale, other);
      return arrow && other.envelope ? { envelope: other.envelope, distance: distanceTo(arrow, point) } : [];
    })
    .sort((a, b) => a.distance - b.distance);
  return nearest && nearest.distance <= REACH ? marksOfEnvelope(run, nearest.envelope) : null;
}
