import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { replay } from "../engine/replay";
import { validateScenario } from "../scenario/format/validate";
import { meetsGoal } from "./goals";

const { scenario, known } = readVectors("counterexamples.jsonl").find(
  (line) => line.scenario.title === "clientValue.elected: leader_completeness",
);
const { frames } = replay({ ...scenario, steps: known });

test.each([
  [{ kind: "leads" }, 6],
  [{ kind: "leads", node: 1, term: 1 }, 6],
  [{ kind: "leads", node: 2 }, -1],
  [{ kind: "leads", term: 2 }, -1],
  [{ kind: "leaders", count: 1 }, 6],
  [{ kind: "leaders", count: 2 }, -1],
  [{ kind: "inTerm", node: 3, term: 2 }, 12],
  [{ kind: "accepted", node: 2, value: "a" }, 9],
  [{ kind: "accepted", node: 3 }, -1],
  [{ kind: "committed" }, 11],
  [{ kind: "committed", value: "b" }, -1],
  [{ kind: "voters", voters: [2, 1] }, 11],
  [{ kind: "voters", voters: [3] }, -1],
  [{ kind: "lost", value: "a" }, 14],
  [{ kind: "lost", value: "b" }, -1],
  [{ kind: "violated", property: "leader_completeness" }, 14],
  [{ kind: "violated", property: "committed_linear" }, -1],
  [{ kind: "all", goals: [{ kind: "leads" }, { kind: "inTerm", term: 3 }] }, 12],
])("%j is first met at step %i", (goal, step) => {
  expect(frames.findIndex((frame) => meetsGoal(frame, goal))).toBe(step);
});

test("a goal may name only the cluster's nodes", () => {
  const search = { goal: { kind: "all", goals: [{ kind: "leads", node: 9 }] } };
  expect(() => validateScenario({ ...scenario, search })).toThrow("there is no node 9");
});

test("a goal's voters may hold a placeholder, and a period's may not", () => {
  const goal = { kind: "all", goals: [{ kind: "voters", voters: [1, 2, 9] }] };
  expect(validateScenario({ ...scenario, search: { goal } }).search.goal).toEqual(goal);
  const steps = [{ kind: "beginPublication", node: 1, voters: [1, 9] }];
  expect(() => validateScenario({ ...scenario, steps })).toThrow("there is no node 9");
});
