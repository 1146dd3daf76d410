import { expect, test } from "vitest";
import { withLesson } from "../../lessons/pages";
import { N3_WINS, SAMPLE } from "../../lessons/sample.testing";
import { FakeBrowser } from "../fakeBrowser.testing";
import { answerQuestion, turnPage } from "./navigation";
import { resumeLesson } from "./resume";

const scenarioOf = (app) => app.document.getState().scenario;

/** A later visit, after a question was answered and the task begun. */
async function comeBack() {
  const browser = new FakeBrowser();
  const first = await browser.open();
  await resumeLesson(first, SAMPLE, 1);
  answerQuestion(first, 1);
  turnPage(first, 1);
  first.document.take(N3_WINS.slice(0, 2));
  await first.persistence.list();
  return { app: await browser.open(), left: scenarioOf(first) };
}

test("a lesson is continued with its answers and tries, and not as a second copy", async () => {
  const { app, left } = await comeBack();
  await resumeLesson(app, SAMPLE, 2);
  expect(scenarioOf(app)).toMatchObject({ steps: left.steps, lesson: { page: 2, chosen: [null, 1, null] } });
  await resumeLesson(app, SAMPLE, 1);
  expect(scenarioOf(app).lesson).toMatchObject({ page: 1, chosen: [null, 1, null] });
  expect(await app.persistence.list()).toHaveLength(1);
});

test.each([
  ["from its first page", SAMPLE, 0],
  [
    "once its pages differ",
    withLesson(SAMPLE, { pages: SAMPLE.lesson.pages.map((page) => ({ ...page, text: "!" })) }),
    2,
  ],
])("a lesson opens afresh %s", async (_, lesson, page) => {
  const { app } = await comeBack();
  await resumeLesson(app, lesson, page);
  expect(scenarioOf(app).lesson).toEqual({ ...lesson.lesson, page });
});
