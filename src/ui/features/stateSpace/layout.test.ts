import fc from "fast-check";
import { expect, test } from "vitest";
import { afterKey, layOutGraph, nearestTo } from "./layout";

const CARD = { width: 56, height: 26 };
const LAPTOP = { width: 900, height: 500 };
const PHONE = { width: 326, height: 388 };

const layered = (counts) =>
  counts.flatMap((count, depth) => Array.from({ length: count }, () => ({ depth, neighbours: [], rank: 0 })));

test("up to 2,000 states stay within the picture, in order of depth, and apart", () => {
  const counts = fc
    .integer({ min: 1, max: 140 })
    .chain((max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 14 }));
  const check = (sizes, size) => {
    const { points, mark, isUpright, layers } = layOutGraph(layered(sizes), size, CARD);
    const [dx, dy] = [mark.width / 2, mark.height / 2];
    expect(mark.width).toBeGreaterThan(2.5);
    expect(points.filter(({ x, y }) => !(x >= dx && y >= dy && x + dx <= size.width && y + dy <= size.height))).toEqual(
      [],
    );
    const along = layers.map(({ members }) => members.map((id) => points[id][isUpright ? "y" : "x"]));
    expect(along.slice(1).every((layer, at) => Math.min(...layer) > Math.max(...along[at]))).toBe(true);
    const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < mark.width && Math.abs(a.y - b.y) < mark.height;
    expect(points.some((a) => points.some((b) => overlap(a, b)))).toBe(false);
  };
  const examples = [LAPTOP, PHONE].flatMap((size) => [
    [[1, 9, 190, 1800], size],
    [[1, 3, 4, 5, 5, 3, 1], size],
  ]);
  fc.assert(fc.property(counts, fc.constantFrom(LAPTOP, PHONE), check), { seed: 1, numRuns: 60, examples });
});

/** 0 leads to 1 and 2, which lead crosswise to 4 and 3. */
const CROSSED = [
  [0, 1, 2],
  [1, 0, 4],
  [1, 0, 3],
  [2, 2],
  [2, 1],
].map(([depth, ...neighbours]) => ({ depth, neighbours, rank: 0 }));

test("edges that need not cross do not", () => {
  const { points } = layOutGraph(CROSSED, LAPTOP, CARD);
  expect([points[4].y, points[3].y]).toEqual([points[1].y, points[2].y]);
});

test("the pointer and the arrow keys find a state, whichever way depth runs", () => {
  const wide = layOutGraph(CROSSED, LAPTOP, CARD);
  expect(nearestTo(wide, { x: wide.points[3].x + 9, y: wide.points[3].y })).toBe(3);
  const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "a"];
  expect(keys.map((key) => afterKey(wide, 1, [0, 4], key))).toEqual([0, 4, 1, 2, undefined]);
  expect(keys.map((key) => afterKey(layOutGraph(CROSSED, PHONE, CARD), 1, [0, 4], key))).toEqual([
    1,
    2,
    0,
    4,
    undefined,
  ]);
});
