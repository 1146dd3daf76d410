import { expect, test } from "vitest";
import { lastFrame, replay } from "../../engine/replay";
import { onThisThread } from "../../library/thread";
import { writeScenarioFile } from "../../scenario/file";
import { validateScenario } from "../../scenario/format/validate";
import { check } from "../../search/check";
import { obstaclesIn } from "../drafts";
import { endOf } from "../pages";
import { handout } from "../sharing";
import { givenAway } from "./drafts";
import { judgeRule, judgeRun } from "./judge";
import { kindOf, PROBLEM_KINDS, problemsOf } from "./problems";
import { READY_ASSIGNMENT } from "./ready";

const PROBLEMS = problemsOf(READY_ASSIGNMENT);
const ofKind = (kind) => PROBLEMS.find(({ page }) => kindOf(page) === kind);
const checker = (request) => check(request, { method: "exhaustive", megabytes: 200, spawn: onThisThread });

test("it has every kind of problem, and can be handed out as it is", () => {
  expect(PROBLEMS.map(({ page }) => kindOf(page)).sort()).toEqual(Object.keys(PROBLEM_KINDS).sort());
  expect([...obstaclesIn(READY_ASSIGNMENT), ...givenAway(READY_ASSIGNMENT)]).toEqual([]);
  const given = writeScenarioFile(validateScenario(handout(READY_ASSIGNMENT)));
  expect(given).not.toMatch(/"(answer|outcome|solution|explanation|draft)"/);
});

test.each(["reach", "execution", "break"])("its solution to “%s” gets all the points", (kind) => {
  const problem = ofKind(kind);
  expect(judgeRun(problem, endOf(problem.page)).points).toBe(problem.points);
});

test("its key is what the model does: N2 votes, and N3 refuses that vote", () => {
  const { page, opening } = ofKind("predict");
  const { outcome, step } = replay({ cluster: opening.setup, steps: endOf(page).steps }).frames.at(-2);
  expect([step, outcome]).toMatchObject([
    { kind: "join", from: 2 },
    { type: "refused", rule: "join.acceptedTerm" },
  ]);
  expect(lastFrame(replay({ cluster: opening.setup, steps: endOf(page).steps })).cluster.nodes[2].electionWon).toBe(
    false,
  );
  expect(page.choices[page.answer]).toContain("may not count");
});

test.each([
  ["node.currentTerm < term", "solved"],
  ["node.currentTerm <= term", "unsafe"],
  ["false", "stuck"],
  ["node.currentTerm === 0", "stuck"],
])("the rule %s is %s", async (text, cause) => {
  const written = { "startJoin.higherTerm": text };
  expect((await judgeRule(ofKind("rule"), { written }, checker)).cause).toBe(cause);
});
