import { expect, test } from "vitest";
import { meetsGoal } from "../analysis/goals";
import { replay } from "../engine/replay";
import { N3_WINS, SAMPLE } from "../lessons/sample.testing";
import { validateScenario } from "./format/validate";
import { deleteInvariant, setInvariant } from "./invariantEdits";

const NOBODY = { name: "nobody leads", holds: "nodes.every(n => !n.electionWon)" };
const violated = (property) => ({ kind: "violated", property });

/** Uses a name in every place that can hold one, and as plain text in two that cannot. */
const using = (name, goal = violated(name)) => ({
  ...SAMPLE,
  title: NOBODY.name,
  cluster: { ...SAMPLE.cluster, invariants: [{ ...NOBODY, name }] },
  studied: name,
  branches: [{ name: NOBODY.name, sharedSteps: 0, steps: [], studied: name }],
  search: { properties: ["election_safety", name], goal: { kind: "not", goal } },
  lesson: { pages: [{ kind: "task", text: "", goal, ruledOut: [{ kind: "meeting", goal }] }] },
});

test("a rename follows every use of the name", () => {
  const renamed = setInvariant(using(NOBODY.name), { ...NOBODY, name: "__proto__" }, NOBODY.name);
  expect(renamed).toEqual(using("__proto__"));
});

test("deleting an invariant leaves a valid scenario, whose goals mean what they did", () => {
  const before = { ...using(NOBODY.name), steps: [...SAMPLE.lesson.pages[0].steps, ...N3_WINS] };
  const after = validateScenario(deleteInvariant(before, NOBODY.name));
  expect([after.cluster, after.studied, after.branches[0].studied, after.search.properties]).toEqual([
    SAMPLE.cluster,
    undefined,
    undefined,
    ["election_safety"],
  ]);
  const met = (scenario) => replay(scenario).frames.map((frame) => meetsGoal(frame, scenario.lesson.pages[0].goal));
  expect(met(after)).toEqual(met(before));
  expect(met(after).slice(-2)).toEqual([false, true]);
  expect(deleteInvariant({ ...before, search: { properties: [NOBODY.name] } }, NOBODY.name).search).toEqual({});
});

test.each([
  ["", /Give it a name/],
  ["election_safety", /built-in/],
  [NOBODY.name, /Another invariant/],
])("a new invariant cannot be named “%s”", (name, message) => {
  expect(() => setInvariant(using(NOBODY.name), { name, holds: "true" })).toThrow(message);
});

test("an edit leaves alone another problem's invariant of the same name", () => {
  const cluster = { ...SAMPLE.cluster, invariants: [NOBODY] };
  const problem = { kind: "task", text: "", points: 1, goal: violated(NOBODY.name) };
  const lesson = { exercise: true, page: 1, pages: [{ ...problem, cluster }, problem] };
  const before = validateScenario({ format: SAMPLE.format, cluster, steps: [], lesson });
  const goalsOf = (scenario) => scenario.lesson.pages.map(({ goal }) => goal);

  const renamed = setInvariant(before, { ...NOBODY, name: "idle" }, NOBODY.name);
  expect(goalsOf(renamed)).toEqual([violated(NOBODY.name), violated("idle")]);
  const deleted = deleteInvariant(before, NOBODY.name);
  expect(goalsOf(deleted)).toEqual([violated(NOBODY.name), { kind: "where", holds: `!(${NOBODY.holds})` }]);
});
