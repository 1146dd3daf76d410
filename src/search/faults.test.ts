import { describe, expect, test } from "vitest";
import { plainCluster } from "../scenario/scenario";
import { widestBounds } from "./bounds";
import { symmetriesOf } from "./exhaustive/symmetries";
import { runJob } from "./jobs.testing";
import { questionOf } from "./question";

const stop = (node) => ({ kind: "stop", node });
const cut = (senders, receivers, oneWay) => ({ kind: "cut", senders, receivers, oneWay });
const leads = (node) => ({ kind: "leads", node });
const requestOf = (steps, goal) => ({
  cluster: plainCluster(3),
  steps,
  search: { maxTerm: 1, maxVersion: 1, values: ["a"], goal },
});

/** The length of the run that each kind of search finds; null where it finds none. */
function lengths(request) {
  return [
    runJob({ kind: "exhaustive", request, reduces: true, mayGiveUp: false }, () => false),
    runJob({ kind: "exhaustive", request, reduces: false, mayGiveUp: false }, () => false),
    runJob({ kind: "guided", request, seed: 1 }, ({ runs }) => runs > 1000),
  ].map(({ finding }) => finding?.length ?? null);
}

describe("a search keeps the faults in force at its start", () => {
  test.each([
    ["a stopped node does not lead", [stop(2), stop(3)], leads(3), null],
    ["stopped nodes do not vote", [stop(2), stop(3)], leads(1), null],
    ["the other two elect a leader", [stop(1)], leads(3), 5],
    ["a node that was started again does lead", [stop(3), { kind: "start", node: 3 }], leads(3), 5],
    ["a minority elects nobody", [cut([1], [2, 3])], leads(1), null],
    ["a majority does", [cut([1], [2, 3])], leads(2), 5],
    ["requests do not cross a one-way cut", [cut([1], [2, 3], true)], leads(1), null],
    ["nor do votes", [cut([2, 3], [1], true)], leads(1), null],
    [
      "a vote sent before the stop still arrives",
      [{ kind: "startJoin", node: 2, candidate: 1, term: 1 }, stop(2), stop(3)],
      leads(1),
      4,
    ],
    ["a stopped node does not restart or move on", [stop(2)], { kind: "inTerm", node: 2, term: 1 }, null],
  ])("%s", (_, steps, goal, length) => {
    expect(lengths(requestOf(steps, goal))).toEqual([length, length, length]);
  });

  test("a stopped candidate gets only the votes that it had asked for", () => {
    const cluster = { ...plainCluster(2), nodes: [{ id: 1 }, { id: 2, eligible: false }] };
    const ask = (steps) => lengths({ ...requestOf(steps, { kind: "inTerm", node: 2, term: 1 }), cluster });
    expect(ask([stop(1)])).toEqual([null, null, null]);
    expect(ask([{ kind: "requestVotes", node: 1, term: 1 }, stop(1)])).toEqual([1, 1, 1]);
  });

  test.each([
    [[], 6],
    [[stop(1)], 2],
    [[cut([1], [2, 3])], 2],
    [[cut([1], [2])], 2],
    [[cut([1], [2], true)], 1],
    [[{ kind: "requestVotes", node: 1, term: 1 }, stop(1), stop(2)], 1],
  ])("after %j, %i renamings are symmetries", (steps, count) => {
    const question = questionOf(requestOf(steps));
    expect(symmetriesOf(question, widestBounds(question))).toHaveLength(count);
  });
});

test.each([
  [{ kind: "committed", value: "x" }, 10],
  [{ kind: "voters", voters: [1] }, 10],
])("bounds by hand still try what %j names", (goal, length) => {
  expect(lengths(requestOf([], goal))).toEqual([length, length, length]);
});
