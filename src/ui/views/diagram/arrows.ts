import type { Frame } from "../../../engine/frame";
import { between, distanceBetween, type Point } from "../picture/geometry";
import { dotRadius, type Scale, xOf } from "./lanes";

/** A message, from the step that sent it to the step that delivered or dropped it. */
export interface Arrow {
  readonly start: Point;
  readonly end: Point;
  /** The control point of the hop that a message to oneself makes. */
  readonly bend: Point | null;
  readonly kind: "delivered" | "repeated" | "dropped";
}

const towards = (from: Point, to: Point, distance: number): Point =>
  between(from, to, distance / (distanceBetween(from, to) || 1));

export function arrowOf(scale: Scale, { envelope, step, index }: Frame): Arrow | null {
  if (!envelope) return null;
  const { lanes } = scale;
  const kind = step?.kind === "drop" ? "dropped" : envelope.status === "inFlight" ? "delivered" : "repeated";
  const isImplied = envelope.sentAt === index;
  const isToSelf = envelope.from === envelope.delivery.node;
  if (isImplied && isToSelf) return null;
  const from = { x: xOf(scale, isImplied ? index - 0.6 : envelope.sentAt), y: lanes.y(envelope.from) };
  const to = { x: xOf(scale, index), y: lanes.y(envelope.delivery.node) };
  // A dropped message falls short of its lane.
  if (kind === "dropped") to.y += (from.y > to.y ? 1 : -1) * lanes.gap * 0.36;
  const bend = isToSelf ? { x: (from.x + to.x) / 2, y: from.y - Math.min(lanes.gap * 0.75, to.x - from.x) } : null;
  const clearance = dotRadius(scale) + 1;
  return {
    start: isImplied ? from : towards(from, bend ?? to, clearance),
    end: kind === "dropped" ? to : towards(to, bend ?? from, clearance),
    bend,
    kind,
  };
}

export const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const shaftOf = ({ start, bend, end }: Arrow): string =>
  `M${at(start)}${bend ? `Q${at(bend)} ` : "L"}${at(end)}`;

export function headOf({ start, bend, end }: Arrow, length: number): string {
  const base = towards(end, bend ?? start, length);
  const across = { x: (base.y - end.y) * 0.42, y: (end.x - base.x) * 0.42 };
  const corner = (side: number): string => at({ x: base.x + side * across.x, y: base.y + side * across.y });
  return `M${at(end)}L${corner(1)}L${corner(-1)}Z`;
}

export function distanceTo({ start, bend, end }: Arrow, { x, y }: Point): number {
  const share = Math.max(0, Math.min(1, (x - start.x) / (end.x - start.x || 1)));
  const hop = bend ? 2 * share * (1 - share) * (bend.y - start.y) : 0;
  const slope = Math.abs((end.y - start.y) / (end.x - start.x || 1));
  const upright = Math.abs(start.y + share * (end.y - start.y) + hop - y);
  return Math.hypot(upright / Math.hypot(1, slope), Math.max(0, start.x - x, x - end.x));
}
