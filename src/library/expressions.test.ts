import { expect, test } from "vitest";
import { settled } from "../../fixtures/built/crowds";
import { causalPast } from "../analysis/causalPast";
import { lastFrame, replay as replayRun } from "../engine/replay";
import { INVARIANT_EXAMPLES } from "../explain/expressionExamples";
import { markerOf } from "../explain/markers";
import { namesOf } from "../explain/names";
import { describeHolding } from "../explain/statusLine";
import { check, InputError, replay, stateOf } from "./index";

const SETTLED = settled(3);
const SLOW = `joins.every(j => ${"nodes.every(n => ".repeat(20)}true${")".repeat(21)}`;
const having = (holds, more = {}) => ({
  ...SETTLED,
  cluster: { ...SETTLED.cluster, invariants: [{ name: "own", holds }] },
  ...more,
});
const stepOf = (isIt) => replayRun(SETTLED).frames.findIndex(isIt);
const [votedAt, electedAt] = [stepOf(({ cluster }) => cluster.sent.log.size), stepOf(({ milestone }) => milestone)];

test("a broken invariant is a violation, but is not called a theorem", () => {
  const scenario = having("nodes.every(n => !n.electionWon)");
  expect(stateOf(scenario).violation).toEqual({ property: "own", step: electedAt });
  expect(markerOf(namesOf(scenario.cluster), replayRun(scenario).frames[electedAt]).words).toBe("✕ invariant broken");
  expect(replay(having("joins.length > 0")).violatedAtStart).toEqual(["own"]);
});

test("the steps that an invariant's violation follows from still break it", () => {
  const run = replayRun(having("joins.length < 3"));
  const past = causalPast(run, lastFrame(run).firstViolations[0]);
  const steps = run.steps.filter((_, at) => past.has(at + 1));
  expect(stateOf(having("joins.length < 3", { steps })).violation).toEqual({ property: "own", step: steps.length });
});

test.each([
  ["true", "Every safety theorem and own invariant holds"],
  ["joins.length !== 1", `Every safety theorem holds, but “own” broke at step ${votedAt}`],
  [SLOW, `Every safety theorem holds. It takes too much work to check “own” from step ${votedAt} on`],
])("the status line claims no more than is known (%#)", (holds, words) => {
  const run = replayRun(having(holds));
  expect(describeHolding(run, lastFrame(run))).toBe(words);
});

test("an invariant that takes too much work is reported as unchecked", () => {
  const { steps, unchecked } = replay(having(SLOW));
  expect(unchecked).toEqual([{ branch: "Main", property: "own", step: votedAt }]);
  expect([steps[votedAt - 1].unchecked, stateOf(having(SLOW)).unchecked]).toEqual([["own"], ["own"]]);
});

test("check names the invariants that it was not asked about", async () => {
  const search = { maxTerm: 1, maxVersion: 0, values: [] };
  const checked = (more) =>
    check(having("joins.length < 2", { steps: [], search: { ...search, ...more } }), { exhaustive: true });
  expect(await checked({})).toMatchObject({ verdict: "holds", invariantsLeftOut: ["own"] });
  const asked = await checked({ properties: ["own"] });
  expect([asked.verdict, asked.length, asked.invariantsLeftOut]).toEqual(["violated", 2, undefined]);
});

test("a watch is reported at the start and where it changes, by the nodes' names", () => {
  const nodes = SETTLED.cluster.nodes.map(({ id }) => ({ id, name: `host ${id}` }));
  const watches = ["nodes.filter(n => n.electionWon)", SLOW];
  const report = replay({ ...SETTLED, cluster: { ...SETTLED.cluster, nodes }, watches });
  expect(report.watches.map(({ values }) => values)).toEqual([
    [
      { step: 0, text: "nobody" },
      { step: electedAt, text: "host 1" },
    ],
    [
      { step: 0, text: "true" },
      { step: votedAt, text: "unknown: it takes too much work" },
    ],
  ]);
});

test("a state evaluates expressions to plain values", () => {
  const state = stateOf(SETTLED);
  expect(state.evaluate("nodes.filter(n => n.electionWon)")).toEqual([1]);
  expect(state.evaluate("publications")[0].state.lastAcceptedConfiguration).toEqual([1, 2, 3]);
  expect(INVARIANT_EXAMPLES.filter(({ holds }) => state.evaluate(holds) !== true)).toEqual([]);
  for (const bad of ["node.term", SLOW]) expect(() => state.evaluate(bad)).toThrow(InputError);
});
