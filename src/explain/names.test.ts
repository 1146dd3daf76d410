import { expect, test } from "vitest";
import { plainCluster } from "../scenario/scenario";
import { namesOf } from "./names";

test.each([
  [[], "nobody"],
  [[1, 2, 3, 4, 5], "N1, N2, N3, N4 and N5"],
  [[1, 2, 3, 4, 5, 6], "N1 to N6"],
  [[1, 2, 4, 5, 6, 8], "N1, N2, N4 to N6 and N8"],
  [[7, 8, 9, 10, 11, 12, 13], "N7 to N9, data and N11 to N13"],
  [[12, 13, 14, 15, 16, 17], "N12 to N15, placeholder 16 and placeholder 17"],
])("the nodes %j are %s", (ids, words) => {
  const cluster = plainCluster(15);
  expect(namesOf({ ...cluster, nodes: cluster.nodes.with(9, { id: 10, name: "data" }) }).list(ids)).toBe(words);
});
