import { expect, test } from "vitest";
import { Random } from "./random";

test.each([
  [1, 0, [152, 375, false, true, undefined, "c", -5234777028599149186n]],
  [2 ** 40 + 5, 17, [238, 332, false, true, undefined, "f", -2360415260138150429n]],
])("seed %i, stream %i gives the numbers that saved runs were made with", (seed, stream, expected) => {
  const random = new Random(seed, stream);
  expect([
    random.between(1, 1000),
    random.around(500),
    random.percentChance(0),
    random.percentChance(50),
    random.pickIfAny([]),
    random.pick([..."abcdef"]),
    random.long(),
  ]).toEqual(expected);
});

test("a chance comes up as often as it says", () => {
  const random = new Random(1);
  const share = (probability) => random.subset(Array(20_000).fill(0), probability).length / 20_000;
  expect([share(0), share(1)]).toEqual([0, 1]);
  expect(share(0.3)).toBeCloseTo(0.3, 1);
});

test("shuffling gives every order, and leaves its input alone", () => {
  const random = new Random(1);
  const items = Object.freeze([1, 2, 3]);
  const orders = new Set(Array.from({ length: 100 }, () => random.shuffled(items).join("")));
  expect([...orders].sort()).toEqual(["123", "132", "213", "231", "312", "321"]);
});

test("picking from nothing is an error", () => {
  expect(() => new Random(1).pick([])).toThrow(RangeError);
});

test.each([1, 2, 3, 1000, 2 ** 31, 3 * 2 ** 30, 2 ** 32])("below(%i) draws what between does", (count) => {
  const draws = (draw) => Array(200).fill(new Random(count)).map(draw);
  expect(draws((random) => random.below(count))).toEqual(draws((random) => random.between(0, count - 1)));
});
