import { csvParseRows } from "d3";
import { describe, expect, test } from "vitest";
import { setRulesOff } from "../../scenario/edits";
import { writeScenarioFile } from "../../scenario/file";
import { linkTo } from "../../scenario/link";
import { takeSteps } from "../../scenario/takeSteps";
import { withLesson } from "../pages";
import { countsVote, stands, votes } from "../parts";
import { turnTo } from "../reading";
import { N3_WINS, SAMPLE } from "../sample.testing";
import { describeExercise, exerciseOf, gradesOf } from "./grade";
import { submissionsIn } from "./submissions";
import { csvOf } from "./table";

const task = turnTo(SAMPLE, 2);
const answer = (steps) => takeSteps({ scenario: task, cursor: task.steps.length }, steps).scenario;
const link = (scenario) => linkTo({ scenario, cursor: 0 }, "https://example.org/zenscope/");

async function graded(text) {
  const grades = [];
  for await (const grade of gradesOf(exerciseOf(SAMPLE), (await submissionsIn([{ text }])).submissions))
    grades.push(grade);
  return grades;
}

const solved = answer(N3_WINS);
const withCluster = (change) => ({ ...solved, cluster: { ...solved.cluster, ...change } });
const [good, bad] = [await link(solved), await link(answer([stands(3, 2)]))];

test.each([
  ["a solution", solved, "solved", 5],
  ["steps after the goal", answer([...N3_WINS, votes(3, 1, 3)]), "solved", 5],
  ["a solution shared from an earlier page", turnTo(solved, 0), "solved", 5],
  ["notes on the opening", { ...solved, steps: solved.steps.map((step) => ({ ...step, note: "x" })) }, "solved", 5],
  ["renamed nodes", withCluster({ nodes: [{ id: 3, name: "c" }, { id: 2 }, { id: 1, eligible: true }] }), "solved", 5],
  ["no step at all", task, "not solved", null],
  [
    "a vote that was never sent",
    answer([votes(3, 3, 2), countsVote(3, 3, 2), countsVote(3, 2, 2)]),
    "not solved",
    null,
  ],
  [
    "an easier goal of its own",
    withLesson(task, { page: 0, pages: [{ kind: "task", text: "", goal: { kind: "inTerm", term: 1 } }] }),
    "not solved",
    null,
  ],
  ["a solution past the limit", answer([...Array(1000).fill({ kind: "heal" }), ...N3_WINS]), "not solved", null],
  ["a rule switched off", setRulesOff(solved, ["join.sameTerm"]), "not the exercise", null],
  ["another node", withCluster({ nodes: [1, 2, 3, 4].map((id) => ({ id })) }), "not the exercise", null],
  [
    "another first state",
    withCluster({ nodes: [{ id: 1, state: { version: 4 } }, { id: 2 }, { id: 3 }] }),
    "not the exercise",
    null,
  ],
  ["another bootstrap", withCluster({ bootstrapConfigurations: [[1, 2, 3], [3]] }), "not the exercise", null],
  ["another strategy", withCluster({ strategy: { needsVoteOf: 3 } }), "not the exercise", null],
  ["an opening step left out", { ...solved, steps: solved.steps.toSpliced(4, 1) }, "not the exercise", null],
  [
    "a solution only in a branch with a rule off",
    { ...task, branches: [{ name: "B", sharedSteps: 5, steps: N3_WINS, rulesOff: ["join.sameTerm"] }] },
    "not solved",
    null,
  ],
])("grades %s", async (_, scenario, result, steps) => {
  expect(await graded(await link(scenario))).toMatchObject([{ result, steps }]);
  expect(await graded(writeScenarioFile(scenario))).toMatchObject([{ result, steps }]);
});

describe("pasted text", () => {
  const wrapped = (text, width, joint) => text.match(new RegExp(`.{1,${width}}`, "g")).join(joint);

  test.each([
    ["names before", `Ada: ${good}\nBo - ${bad}`],
    ["names after", `${good} (Ada)\n${bad} Bo\n`],
    ["names above", `Ada\r\n${good}\r\n\r\nBo\r\n${bad}\r\n`],
    ["names below", `${good}\nAda\n${bad}\nBo`],
    ["one line", `Ada ${good}, Bo ${bad}`],
    ["a spreadsheet", `Name\tLink\nAda\t${good}\n"Bo"\t"${bad}"`],
    ["links written twice", `Ada [${good}](${good})\nBo ${bad} <${bad}>`],
    ["quoted mail", `> Ada\n> ${wrapped(good, 60, "\n> ")}\n> Bo ${wrapped(bad, 72, "=\r\n")}`],
    ["a redirect", `Ada https://mail.example/?url=${encodeURIComponent(good)}&data=05\nBo ${bad}`],
  ])("with %s", async (_, text) => {
    expect(await graded(text)).toMatchObject([
      { name: "Ada", result: "solved" },
      { name: "Bo", result: "not solved" },
    ]);
  });

  test("wrapped at any width", async () => {
    for (let width = 20; width < 100; width++) {
      const grades = await graded(`Ada\n${wrapped(good, width, "\n")}\nBo\n${wrapped(bad, width, "\n")}`);
      expect(
        grades.map(({ name, result }) => `${name} ${result}`),
        `width ${width}`,
      ).toEqual(["Ada solved", "Bo not solved"]);
    }
  });

  test("a bad link keeps its row and its name, and spoils no other", async () => {
    const broken = [good.slice(0, -30), `${good.slice(0, 90)}${good.slice(91)}`, "https://example.org/zenscope/"];
    const grades = await graded(broken.map((text, at) => `Bo${at} ${text}\nzoe.zed ${good}`).join("\n"));
    expect(grades.map(({ name, result }) => `${name} ${result}`)).toEqual(
      [0, 1, 2].flatMap((at) => [`Bo${at} unreadable`, "zoe.zed solved"]),
    );
  });

  test("a link with no name takes nobody else's", async () => {
    expect((await graded(`Ada ${good}\n${bad}\nCy ${good}`)).map(({ name }) => name)).toEqual(["Ada", "", "Cy"]);
  });

  test("duplicates are graded and pointed out", async () => {
    const [, second] = await graded(`Ada ${good}\nBo ${good}`);
    expect(second).toMatchObject({ result: "solved", remark: "The same steps as answer 1 (Ada)." });
  });

  test("an empty cell keeps its student", async () => {
    expect(await graded(`Name,Link\nAda,${good}\nBo,\nCy,soon`)).toMatchObject([
      { name: "Ada", result: "solved" },
      { name: "Bo", result: "not solved", remark: "No link was handed in." },
      { name: "Cy", result: "unreadable" },
    ]);
  });

  test("the table for a spreadsheet keeps the columns that came with the answers", async () => {
    const csv = csvOf(await graded(`Id,Link,Name,Result\n=7,${good},Ada,late`));
    expect(csv).toBe("No.,Name,Result,Steps,Remark,Id,Result (as given)\n1,Ada,solved,5,,'=7,late\n");
  });

  test("too many links are refused", async () => {
    await expect(graded(`${bad}\n`.repeat(2001))).rejects.toThrow("over 2,000 links");
  });
});

test("an answer that meets the goal by a move that is ruled out is told so", async () => {
  const pages = SAMPLE.lesson.pages.with(2, { ...SAMPLE.lesson.pages[2], ruledOut: [{ kind: "stop", node: 1 }] });
  const exercise = exerciseOf(withLesson(SAMPLE, { pages }));
  const text = await link(answer([{ kind: "stop", node: 1 }, ...N3_WINS]));
  expect((await gradesOf(exercise, [{ name: "", text }]).next()).value).toMatchObject({
    result: "not solved",
    remark: expect.stringMatching(/^At its step 1, .*N1.*, which the task rules out\.$/),
  });
  expect(describeExercise(exercise)).toMatch(/Ruled out: .*N1/);
});

test("a lesson without exactly one task is no exercise", () => {
  expect(() => exerciseOf(withLesson(SAMPLE, { pages: [] }))).toThrow("has one task, and this has 0");
});

test("no cell of the table is a formula", () => {
  const names = ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", 'a",=1', "a;=1", "Ada"];
  const csv = csvOf(names.map((name) => ({ number: 1, name, result: "solved", steps: 5, remark: "" })));
  expect(csvParseRows(csv).map((row) => row[1])).toEqual([
    "Name",
    "'=1+1",
    "'+1",
    "'-1",
    "'@SUM(A1)",
    "'  =1",
    'a",=1',
    "a;'=1",
    "Ada",
  ]);
});
