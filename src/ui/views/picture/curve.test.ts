import { curveCatmullRom, line } from "d3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { curveThrough } from "./curve";

const numbersIn = (path) => path.slice(1).split(/[C,]/).map(Number);

test("an arrow bends as d3's Catmull-Rom curve does, even where points coincide", () => {
  const coordinate = fc.oneof(fc.constant(0), fc.integer({ min: -900, max: 900 }));
  const routes = fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 4 });
  fc.assert(
    fc.property(routes, (route) => {
      const expected = numbersIn(line().curve(curveCatmullRom)(route));
      const drawn = numbersIn(curveThrough(route.map(([x, y]) => ({ x, y }))));
      expect(drawn).toHaveLength(expected.length);
      for (const [at, value] of drawn.entries()) expect(Math.abs(value - expected[at])).toBeLessThan(0.051);
    }),
    { seed: 1 },
  );
});
