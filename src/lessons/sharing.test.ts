import { expect, test } from "vitest";
import { readScenarioFile, writeScenarioFile } from "../scenario/file";
import { takeSteps } from "../scenario/takeSteps";
import { asDraft, visit } from "./drafts";
import { pagesOf, withLesson } from "./pages";
import { showSolution, turnTo } from "./reading";
import { N3_WINS, SAMPLE } from "./sample.testing";
import { answerOf, handout, holdsAttempt, outgoing } from "./sharing";

const written = withLesson(SAMPLE, { exercise: true });
const given = handout(written);
const at = (scenario) => ({ scenario, cursor: scenario.steps.length });
const solve = (scenario) => takeSteps(at(turnTo(scenario, 2)), N3_WINS).scenario;
/** Only the solution has a step of term 2. */
const holdsSolution = (scenario) => /"term": ?2/.test(writeScenarioFile(scenario));

test.each([
  ["a file with its solution", written],
  ["a solution that is being shown", showSolution(turnTo(written, 2))],
  ["a draft", visit(asDraft(written), pagesOf(written)[2]).scenario],
  ["a draft that is not yet marked as an exercise", visit(asDraft(SAMPLE), pagesOf(SAMPLE)[2]).scenario],
  ["a draft that is solved, but keeps no solution", asDraft(solve(given))],
  ["a try as a student", solve(withLesson(given, { preview: true }))],
  ["a try that is left in a branch", turnTo(solve(withLesson(given, { preview: true })), 0)],
  [
    "a page after the task",
    withLesson(written, { pages: [...written.lesson.pages, { kind: "narration", text: "!" }] }),
  ],
])("%s goes out with no solution, unless it is asked for", (_, scenario) => {
  const { scenario: shared } = outgoing(at(scenario));
  expect(holdsSolution(shared)).toBe(false);
  expect(pagesOf(readScenarioFile(writeScenarioFile(shared))).map(({ text }) => text)).toEqual(
    pagesOf(SAMPLE).map(({ text }) => text),
  );
  expect(shared.lesson).not.toHaveProperty("draft");
  expect(shared.lesson).not.toHaveProperty("preview");
  expect(holdsSolution(outgoing(at(scenario), true).scenario)).toBe(true);
});

test("a student's steps stay, unless the exercise alone is asked for", () => {
  const answer = at(solve(given));
  expect(outgoing(answer)).toBe(answer);
  expect(holdsSolution(outgoing(answer, false).scenario)).toBe(false);
  expect([given, turnTo(given, 2), answer.scenario, turnTo(answer.scenario, 0)].map(holdsAttempt)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("a lesson that is no exercise keeps the solutions that it shows", () => {
  const goesOn = withLesson(SAMPLE, { pages: [...SAMPLE.lesson.pages, { kind: "narration", text: "!" }] });
  for (const lesson of [SAMPLE, asDraft(goesOn), asDraft(withLesson(SAMPLE, { exercise: false }))])
    expect(outgoing(at(lesson)).scenario).toBe(lesson);
  expect(holdsSolution(handout(asDraft(SAMPLE)))).toBe(true);
});

test("an answer holds the student's steps, and not the teacher's solution", () => {
  const answer = readScenarioFile(writeScenarioFile(answerOf(solve(written))));
  expect(answer.steps.slice(-N3_WINS.length)).toEqual(N3_WINS);
  expect(holdsSolution({ ...answer, steps: [] })).toBe(false);
  expect(outgoing(at(answer)).scenario).toBe(answer);
});
