import { expect, test } from "vitest";
import { progressLine } from "./progressLine";

function written(terminal, times, length = null) {
  const texts = [];
  let time = 0;
  const line = progressLine({ ...terminal, write: (text) => texts.push(text) }, () => time);
  for (time of times) line.show({ states: 12_000, depth: 9, runs: 300, length });
  line.clear();
  return texts.map((text) => text.slice("\r".length, -"\x1b[K".length));
}

test("a long search rewrites one line of a terminal, and takes it away", () => {
  expect(written({ isTTY: true, columns: 80 }, [40, 1000, 1040, 2000])).toEqual([
    "1 s: 12,000 states to depth 9, 300 random runs",
    "2 s: 12,000 states to depth 9, 300 random runs",
    "",
  ]);
  expect(written({ isTTY: true, columns: 34 }, [1000], 14)).toEqual(["1 s: shortening a run of 14 steps", ""]);
});

test("a short search writes nothing, nor does any into a pipe", () => {
  expect(written({ isTTY: true, columns: 80 }, [40, 900])).toEqual([]);
  expect(written({}, [1000, 5000])).toEqual([]);
});
