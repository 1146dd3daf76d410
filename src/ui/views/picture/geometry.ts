export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle, given by its centre. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const overlaps = (a: Box, b: Box, gap: number): boolean =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;

export const extended = (box: Box, up: number, down: number): Box => ({
  ...box,
  y: box.y + (down - up) / 2,
  height: box.height + up + down,
});

export const distanceBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** Where the line from a box's centre to `target` leaves the box, `gap` further out. */
export function exitPoint(box: Box, target: Point, gap = 0): Point {
  const share = Math.min(
    (box.width / 2 + gap) / Math.abs(target.x - box.x),
    (box.height / 2 + gap) / Math.abs(target.y - box.y),
  );
  return between(box, target, Math.min(1, share));
}

/** The point `distance` to the right of `point`, for someone walking from `from` to `to`. */
export function aside(point: Point, from: Point, to: Point, distance: number): Point {
  const length = distanceBetween(from, to) || 1;
  return { x: point.x - ((to.y - from.y) / length) * distance, y: point.y + ((to.x - from.x) / length) * distance };
}

export const translate = ({ x, y }: Point): string => `translate(${x.toFixed(1)},${y.toFixed(1)})`;

/** Whether the straight line from `a` to `b` passes through the box. */
export function crosses(a: Point, b: Point, box: Box): boolean {
  const within = (axis: "x" | "y", half: number): number[] =>
    [-half, half].map((side) => (box[axis] + side - a[axis]) / (b[axis] - a[axis]));
  const [xs, ys] = [within("x", box.width / 2), within("y", box.height / 2)];
  return Math.max(0, Math.min(...xs), Math.min(...ys)) < Math.min(1, Math.max(...xs), Math.max(...ys));
}
