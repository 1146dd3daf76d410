import { describe, expect, test } from "vitest";
import { onThisThread } from "../../library/thread";
import { setRulesOff } from "../../scenario/edits";
import { readScenarioFile, writeScenarioFile } from "../../scenario/file";
import { validateScenario } from "../../scenario/format/validate";
import { linkTo, readLink } from "../../scenario/link";
import { plainCluster } from "../../scenario/scenario";
import { takeSteps } from "../../scenario/takeSteps";
import { NO_PROGRESS, check as runSearch } from "../../search/check";
import { obstaclesIn } from "../drafts";
import { pagesOf, storedPages, withLesson } from "../pages";
import { countsVote, HEAL, stands, stops, votes } from "../parts";
import { choose, returnToPage, turnTo } from "../reading";
import { writeRules } from "../ruleTasks";
import { handout, holdsAttempt, isTeachersCopy, outgoing } from "../sharing";
import { handIn } from "./handIn";
import { judge } from "./judge";
import { answerTo, kindOf, problemsOf } from "./problems";
import { ASSIGNMENT, N2_EXECUTION, N3_OVERWRITES, N3_WINS_ITS_SIDE } from "./sample.testing";
import { explain } from "./work";

const [REACH, BREAK, EXPLAIN, PREDICT, EXECUTION, RULE] = [0, 1, 2, 3, 4, 5];
const GIVEN = handout(ASSIGNMENT);

const check = (request) => runSearch(request, { method: "exhaustive", megabytes: 500, spawn: onThisThread });
const taking = (scenario, steps) => takeSteps({ scenario, cursor: scenario.steps.length }, steps).scenario;
const withPage = (scenario, number, change) =>
  withLesson(scenario, {
    pages: storedPages(pagesOf(scenario).map((page, at) => (at === number ? { ...page, ...change } : page))),
  });
const writing = (scenario, text) => writeRules(scenario, pagesOf(scenario)[RULE], { "startJoin.higherTerm": text });

function judged(number, handedIn, teachers = ASSIGNMENT, checker = check) {
  const problem = problemsOf(teachers)[number];
  return judge(problem, answerTo(problem, teachers, readScenarioFile(writeScenarioFile(handedIn))), checker);
}

test("the sample has every kind of problem, and is ready to hand out", () => {
  const kinds = problemsOf(validateScenario(ASSIGNMENT)).map(({ page }) => kindOf(page));
  expect(kinds).toEqual(["reach", "break", "explain", "predict", "execution", "rule"]);
  expect(obstaclesIn(ASSIGNMENT)).toEqual([]);
});

describe("make N3 leader without healing the partition, in at most 12 steps", () => {
  const viaN1AndN2 = [stands(3, 2), ...[3, 1, 2].flatMap((voter) => [votes(voter, 3, 2), countsVote(3, voter, 2)])];
  const idle = (count) => Array(count).fill(votes(3, 3, 1));

  test.each([
    [N3_WINS_ITS_SIDE, 3, ""],
    [[...idle(5), ...N3_WINS_ITS_SIDE], 3, ""],
    [[...N3_WINS_ITS_SIDE, HEAL], 3, ""],
    [[...idle(6), ...N3_WINS_ITS_SIDE], 0, "step 13, the run takes more than 12 steps"],
    [[HEAL, ...viaN1AndN2], 0, "step 1, the network is healed"],
    [viaN1AndN2, 0, "step 4, a message crosses the cut from N3 to N1"],
    [[stops(4), ...N3_WINS_ITS_SIDE], 0, "step 5, N4 acts while it is stopped"],
    [[stops(4), { kind: "start", node: 4 }, ...N3_WINS_ITS_SIDE], 0, "step 2, a node is started again"],
    [[{ kind: "restart", node: 4 }, ...N3_WINS_ITS_SIDE], 0, "step 1, a node restarts"],
  ])("run %#", async (steps, points, remark) => {
    const judgement = await judged(REACH, taking(GIVEN, steps));
    expect(judgement.points).toBe(points);
    expect(judgement.remark).toContain(remark);
  });

  test("the teacher's copy decides, however the student's is edited", async () => {
    const lifted = withPage(GIVEN, REACH, { limits: undefined, points: 100 });
    expect((await judged(REACH, taking(lifted, [HEAL, ...viaN1AndN2]))).cause).toBe("brokeLimit");
    expect((await judged(REACH, taking(lifted, N3_WINS_ITS_SIDE))).points).toBe(3);
    const uncut = { ...GIVEN, steps: [...GIVEN.steps.slice(0, -1), ...viaN1AndN2] };
    expect((await judged(REACH, uncut)).cause).toBe("different");
    const larger = taking({ ...GIVEN, cluster: plainCluster(6) }, [votes(6, 3, 2), ...N3_WINS_ITS_SIDE]);
    expect((await judged(REACH, larger)).remark).toBe("The cluster is different.");
    const lax = setRulesOff(taking(GIVEN, N3_WINS_ITS_SIDE), ["startJoin.higherTerm"]);
    expect((await judged(REACH, lax)).cause).toBe("different");
  });

  test("ruledOut is limits.forbid", () => {
    const forbid = [{ kind: "heal" }];
    const old = withLesson(GIVEN, { pages: [{ ...GIVEN.lesson.pages[0], limits: { maxSteps: 3 }, ruledOut: forbid }] });
    expect(pagesOf(validateScenario(old))[0].limits).toEqual({ maxSteps: 3, forbid });
  });
});

test.each([
  [["join.acceptedTerm"], "solved"],
  [[], "missedGoal"],
  [["startJoin.higherTerm"], "missedGoal"],
  [["join.acceptedTerm", "startJoin.higherTerm"], "brokeLimit"],
])("which single rule, if dropped, loses a commit? %j", async (off, cause) => {
  const tried = taking(setRulesOff(turnTo(GIVEN, BREAK), off), N3_OVERWRITES);
  expect((await judged(BREAK, tried)).cause).toBe(cause);
  expect((await judged(BREAK, turnTo(tried, REACH))).cause).toBe(cause);
});

test("explain in two sentences: the teacher gives the points", async () => {
  const written = handIn(explain(GIVEN, EXPLAIN, "Quorums overlap. So one voter knows."));
  expect(answerTo(problemsOf(ASSIGNMENT)[EXPLAIN], ASSIGNMENT, written).text).toMatch(/^Quorums overlap/);
  expect(await judged(EXPLAIN, written)).toMatchObject({ result: "to be read", points: null });
  expect(await judged(EXPLAIN, GIVEN)).toMatchObject({ cause: "blank", points: 0 });
});

test("a prediction is judged by the teacher's key, even after the choices or the problems are reordered", async () => {
  const [no, yes] = [0, 1].map((choice) => choose(turnTo(GIVEN, PREDICT), choice));
  expect((await judged(PREDICT, withPage(no, PREDICT, { answer: 0 }))).cause).toBe("wrongChoice");
  expect((await judged(PREDICT, yes)).points).toBe(1);
  expect((await judged(PREDICT, yes, GIVEN)).result).toBe("undecided");
  const swapped = withPage(ASSIGNMENT, PREDICT, { choices: ["Yes", "No"], answer: 0 });
  const reordered = withLesson(swapped, { pages: [0, 3, 2, 1, 4, 5].map((at) => swapped.lesson.pages[at]) });
  expect((await judged(1, yes, reordered)).points).toBe(1);
  const other = { ...withPage(ASSIGNMENT, PREDICT, { text: "Does N3?" }), title: "Homework 2" };
  expect((await judged(PREDICT, yes, other)).cause).toBe("different");
});

test("an execution counts only inside a period whose hypotheses are met", async () => {
  const [begin, ...election] = N2_EXECUTION;
  const cause = async (steps, teachers = ASSIGNMENT) =>
    (await judged(EXECUTION, taking(turnTo(GIVEN, EXECUTION), steps), teachers)).cause;
  expect(await cause(N2_EXECUTION)).toBe("solved");
  expect(await cause(election)).toBe("missedGoal");
  expect(await cause([...election, begin])).toBe("missedGoal");
  expect(await cause(election.toSpliced(-1, 0, begin))).toBe("missedGoal");

  const without = (id) =>
    withPage(ASSIGNMENT, EXECUTION, { goal: { kind: "execution", period: "election", without: id } });
  const alone = [{ ...begin, voters: [2] }, ...election.slice(0, 3)];
  expect(await cause(alone, without("hquorum"))).toBe("solved");
  expect(await cause(alone, without("hfresh"))).toBe("missedGoal");
  expect(await cause(N2_EXECUTION, without("hquorum"))).toBe("missedGoal");
});

describe("a written rule", () => {
  const open = turnTo(GIVEN, RULE);

  test.each([
    ["term > node.currentTerm", "solved"],
    ["true", "unsafe"],
    ["false", "stuck"],
    ["term === node.currentTerm + 1", "solved"],
  ])("%s", async (text, cause) => {
    const { cause: found, shown } = await judged(RULE, handIn(writing(open, text)));
    expect(found).toBe(cause);
    expect(shown.scenario.steps.length > open.steps.length).toBe(cause !== "solved");
  });

  test("deleting it from the file does not bring the real one", async () => {
    expect((await judged(RULE, writeRules(open, pagesOf(open)[RULE], {}))).cause).toBe("blank");
  });

  test("a search that is cut short is undecided", async () => {
    const stopped = async () => ({ ...NO_PROGRESS, verdict: "unknown", reason: "stopped", bounds: null });
    const judgement = await judged(RULE, writing(open, "term > node.currentTerm"), ASSIGNMENT, stopped);
    expect(judgement).toMatchObject({ result: "undecided", points: null });
  });
});

test("one link holds the name, and the best try at each problem", async () => {
  let work = returnToPage(taking(withLesson(GIVEN, { student: "Ada" }), N3_WINS_ITS_SIDE));
  work = turnTo(taking(work, [HEAL]), BREAK);
  work = turnTo(taking(setRulesOff(work, ["join.acceptedTerm"]), N3_OVERWRITES), PREDICT);
  work = turnTo(choose(work, 1), EXECUTION);
  expect(turnTo(work, REACH).steps.at(-1)).toEqual(HEAL);
  const { scenario } = await readLink(await linkTo({ scenario: handIn(work), cursor: 0 }, ""));
  expect(scenario.lesson.student).toBe("Ada");
  expect(scenario.branches).toBeUndefined();
  const points = await Promise.all([0, 1, 2, 3, 4, 5].map(async (number) => (await judged(number, scenario)).points));
  expect(points).toEqual([3, 4, 0, 1, 0, 0]);
});

test("a handout holds no solution, key or work, from whichever problem it is made", () => {
  const worked = explain(
    taking(turnTo(withLesson(ASSIGNMENT, { student: "SECRET" }), EXECUTION), N2_EXECUTION),
    2,
    "SECRET",
  );
  const { scenario } = outgoing({ scenario: turnTo(worked, BREAK), cursor: 0 });
  expect(writeScenarioFile(scenario)).not.toMatch(/SECRET|"(answer|outcome|solution|runs)"|beginElection|acceptedTerm/);
  expect(validateScenario(JSON.parse(JSON.stringify(scenario)))).toEqual(GIVEN);
  expect([isTeachersCopy(ASSIGNMENT), isTeachersCopy(GIVEN), holdsAttempt(turnTo(GIVEN, BREAK))]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  [withPage(GIVEN, BREAK, { goal: { kind: "leads", node: 5 } }), "there is no node 5"],
  [withPage(GIVEN, BREAK, { points: undefined }), '"points" on every page'],
  [withPage(GIVEN, REACH, { cluster: plainCluster(7) }), "must be the scenario’s"],
  [withPage(GIVEN, REACH, { limits: { forbid: ["reboot"] } }), "one of election, publication"],
  [withPage(GIVEN, REACH, { goal: { kind: "executoin" } }), 'Did you mean "execution"?'],
])("a faulty assignment is refused: %#", (scenario, message) => {
  expect(() => readScenarioFile(writeScenarioFile(scenario))).toThrow(message);
});
