import { expect, test } from "vitest";
import { check, finish } from "../../library/index";
import { onThisThread } from "../../library/thread";
import { writeScenarioFile } from "../../scenario/file";
import { check as search } from "../../search/check";
import { endOf, pagesOf } from "../pages";
import { stops } from "../parts";
import { turnTo } from "../reading";
import { handout, outgoing } from "../sharing";
import { judgeRun } from "./judge";
import { problemAt } from "./problems";
import { ASSIGNMENT, N2_EXECUTION } from "./sample.testing";
import { ruleSolvability } from "./solvable";
import { solveTask, withSolution } from "./solve";

const [REACH, BREAK, , , EXECUTION, RULE] = pagesOf(ASSIGNMENT);

const NARROW = { maxTerm: 2, maxVersion: 1, values: ["b"] };
const checker = (request) =>
  search(
    { ...request, search: { ...NARROW, ...request.search } },
    { method: "exhaustive", megabytes: 200, spawn: onThisThread },
  );

async function solved(page) {
  const problem = problemAt(ASSIGNMENT, page, 0);
  const solving = await solveTask(problem.opening, page, checker);
  if (solving.solution) expect(judgeRun(problem, endOf(withSolution(page, solving.solution))).result).toBe("solved");
  return solving;
}

const kinds = ({ solution }) => solution.steps.map(({ kind }) => kind);

test("the checker keeps to the faults and the number of steps", async () => {
  expect((await solved(REACH)).solution.steps).toHaveLength(7);
  expect(await solved({ ...REACH, limits: { keepFaults: true, maxSteps: 6 } })).toEqual({ solution: null, tooLong: 7 });
});

test("it repairs a fault only where the limits allow that", async () => {
  const task = { ...EXECUTION, steps: [...EXECUTION.steps, stops(2)], goal: { kind: "inTerm", node: 2, term: 2 } };
  const { opening } = problemAt(ASSIGNMENT, task, 0);
  expect(kinds(await solveTask(opening, task, checker))).toContain("start");
  expect((await solveTask(opening, { ...task, limits: { keepFaults: true } }, checker)).solution).toBeNull();
});

test("it goes around a forbidden move", async () => {
  const task = { ...EXECUTION, goal: { kind: "leads", term: 2 } };
  for (const allowed of [1, 2, 3]) {
    const forbid = [1, 2, 3].filter((node) => node !== allowed).map((node) => ({ kind: "election", node }));
    expect((await solved({ ...task, limits: { forbid } })).solution.steps.at(-1).node).toBe(allowed);
  }
});

test("it chooses the rule to switch off", async () => {
  const among = ["join.acceptedTerm", "commit.sameTerm"];
  expect((await solved({ ...BREAK, switchOff: { atMost: 1, among } })).solution.chosen).toEqual(["join.acceptedTerm"]);
});

test.each([undefined, "hquorum", "hterm", "hfresh"])("it builds an execution without %s", async (without) => {
  const solving = await solved({
    ...EXECUTION,
    steps: BREAK.steps,
    goal: { kind: "execution", period: "election", without },
  });
  expect(kinds(solving)[0]).toBe("beginElection");
});

test.each([
  [{}, "solvable"],
  [{ solution: undefined }, "solvable"],
  [{ solution: { "startJoin.higherTerm": "false" } }, "faulty"],
  [{ rules: undefined }, "faulty"],
])("a rule problem with %j is %s", async (change, standing) => {
  expect((await ruleSolvability(problemAt(ASSIGNMENT, { ...RULE, ...change }, 0), checker)).standing).toBe(standing);
});

test("finish and check print no solution or key of a teacher's copy, and do not solve a handout", async () => {
  const begun = (scenario) => {
    const open = turnTo(scenario, 4);
    return {
      ...open,
      steps: [...open.steps, N2_EXECUTION[0]],
      search: { ...NARROW, goal: { kind: "leads", node: 2 } },
    };
  };
  const own = begun(ASSIGNMENT);
  for (const printed of [finish(own), (await check(own, { exhaustive: true })).scenario]) {
    expect(writeScenarioFile(printed)).not.toMatch(/SECRET|"(answer|outcome|solution)"/);
    expect(writeScenarioFile(outgoing({ scenario: printed, cursor: 0 }).scenario)).not.toContain("beginElection");
  }
  expect(writeScenarioFile(finish(own, { withSolution: true }))).toContain("SECRET");
  const given = begun(handout({ ...ASSIGNMENT, lesson: { ...ASSIGNMENT.lesson, hiddenTools: ["finish", "search"] } }));
  expect(() => finish(given)).toThrow("This assignment hides");
  await expect(check(given)).rejects.toThrow("This assignment hides");
});
