import { expect, test } from "vitest";
import { commitStatusesOf } from "../../../analysis/commitStatus";
import { randomRun } from "../../../engine/randomRuns.testing";
import { lastFrame, replay } from "../../../engine/replay";
import { keyId } from "../../../model/clusterState";
import { RULE_IDS } from "../../../model/ruleIds";
import { plainCluster } from "../../../scenario/scenario";
import { rowsOf, treeOf } from "./tree";

const trees = Array.from({ length: 16 }, (_, seed) => {
  const rulesOff = seed % 2 ? RULE_IDS.filter((_, index) => index % 8 === seed >> 1) : [];
  return treeOf(commitStatusesOf(lastFrame(randomRun({ seed, steps: 700, rulesOff })).audit.facts));
});

test("folding keeps each state once, under its parent, in few rows", () => {
  expect(Math.max(...trees.map((tree) => tree.length))).toBeGreaterThan(25);
  for (const tree of trees) {
    const rows = rowsOf(tree, () => false);
    expect(rows.flatMap(({ nodes }) => nodes.map(({ id }) => id)).sort()).toEqual(tree.map(({ id }) => id).sort());
    for (const { nodes, parent } of rows) if (parent !== null) expect(rows[parent].nodes).toContain(nodes[0].parent);
    expect(rows.length).toBeLessThanOrEqual(25);
  }
});

test("no line of the tree runs through a state that it does not join", () => {
  for (const tree of trees) {
    const rows = rowsOf(tree, () => true);
    rows.forEach(({ lane, parent, nodes }, index) => {
      const crossed = rows.slice((parent ?? index) + 1, index).filter((other) => other.lane === lane);
      expect(crossed.length, keyId(nodes[0].key)).toBe(0);
    });
  }
});

test("a hundred rivals for one key fold into a few rows", () => {
  const cluster = {
    ...plainCluster(1),
    rulesOff: [
      "clientValue.elected",
      "clientValue.newerVersion",
      "clientValue.previousAccepted",
      "clientValue.votesCoverConfiguration",
    ],
  };
  const rivals = Array.from({ length: 100 }, (_, at) => ({
    kind: "clientValue",
    node: 1,
    state: { version: 1, value: `v${at}` },
  }));
  const rows = rowsOf(treeOf(commitStatusesOf(lastFrame(replay({ cluster, steps: rivals })).audit.facts)), () => false);
  expect(rows.map(({ nodes }) => nodes.length)).toEqual([1, 97, 1, 1, 1]);
});
