import { distanceBetween, type Point } from "./geometry";

/** The Bézier control point beside `at`, on its way to `next`. An end of the curve has no `previous`. */
function controlPoint(previous: Point | undefined, at: Point, next: Point): Point {
  const [before, after] = [distanceBetween(previous ?? at, at), distanceBetween(at, next)];
  if (!previous || before === 0) return at;
  const scale = 3 * (before + Math.sqrt(before * after));
  const along = (axis: "x" | "y"): number =>
    at[axis] + (before * (next[axis] - at[axis]) + after * (at[axis] - previous[axis])) / scale;
  return { x: along("x"), y: along("y") };
}

const pair = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;

/** A centripetal Catmull-Rom path, as d3's `curveCatmullRom` draws it. That would put d3-shape in the first download. */
export const curveThrough = (points: readonly Point[]): string =>
  points
    .map((to, index) => {
      const from = points[index - 1];
      if (!from) return `M${pair(to)}`;
      const controls = [controlPoint(points[index - 2], from, to), controlPoint(points[index + 1], to, from)];
      return `C${[...controls, to].map(pair).join(",")}`;
    })
    .join("");
