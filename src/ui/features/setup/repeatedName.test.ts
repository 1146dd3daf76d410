import { expect, test } from "vitest";
import { repeatedName } from "./repeatedName";

test.each([
  [["a", "b", undefined], null],
  [["a", "b", "a"], "a"],
  [["a b", " a  b "], "a b"],
  [["N2", undefined], "N2"],
])("among %j the repeated name is %s", (names, repeated) => {
  const nodes = names.map((name, at) => ({ id: at + 1, name }));
  expect(repeatedName({ nodes, bootstrapConfigurations: [] })).toBe(repeated);
});
