import { expect, test, vi } from "vitest";
import { pagesOf } from "../../lessons/pages";
import { stands, votes } from "../../lessons/parts";
import { turnTo } from "../../lessons/reading";
import { N3_WINS, SAMPLE } from "../../lessons/sample.testing";
import { branchNames } from "../../scenario/branches";
import { LIMITS } from "../../scenario/limits";
import { readLink } from "../../scenario/link";
import { FakeBrowser } from "../fakeBrowser.testing";
import { DAYS_DELETED } from "../persistence/recent";
import { browserWith, storedBy } from "../released.testing";
import { hintedStep, hintsOf } from "./hints";
import { answerQuestion, playSolution, restartPage, turnPage } from "./navigation";
import { forgetProgress, forgottenProgress, noteDone, notePage, progressOf, restoreProgress } from "./progress";
import { countOldProgress } from "./uncountedProgress";

async function atPage(number) {
  const app = await new FakeBrowser().open();
  const scenario = turnTo(SAMPLE, number);
  app.document.openScenario({ scenario, cursor: scenario.steps.length }, { isBuiltIn: true });
  return app;
}

const scenarioOf = (app) => app.document.getState().scenario;

test("turning pages keeps answers and tries, and puts nothing among the deleted runs", async () => {
  const app = await atPage(1);
  const keepAsDeleted = vi.spyOn(app.persistence.recent, "keepAsDeleted");
  answerQuestion(app, 1);
  turnPage(app, 1);
  app.document.take(N3_WINS.slice(0, 2));
  const { steps } = scenarioOf(app);
  turnPage(app, -1);
  expect(app.document.getState().undoStack).toEqual([]);
  turnPage(app, 1);
  expect(scenarioOf(app)).toMatchObject({ steps, lesson: { chosen: [null, 1, null] } });
  playSolution(app);
  restartPage(app);
  expect(keepAsDeleted).not.toHaveBeenCalled();
});

const noted = (scenario) => ({ ...scenario, steps: scenario.steps.with(0, { ...scenario.steps[0], note: "Mine" }) });

test.each([
  ["a note", (app) => app.document.edit(({ scenario }) => noted(scenario))],
  ["steps that Redo would bring back", (app) => app.document.take([{ kind: "heal" }]), (app) => app.document.undo()],
  [
    "more tries than a scenario holds",
    (app) => {
      const { cursor } = app.document.getState();
      for (let term = 3; term <= LIMITS.branches + 3; term++) {
        app.document.goTo(cursor);
        app.document.take([{ ...N3_WINS[0], term }]);
      }
    },
  ],
])("what a page turn drops can be restored: %s", async (_, work, then = () => {}) => {
  const app = await atPage(2);
  work(app);
  const scenario = scenarioOf(app);
  then(app);
  turnPage(app, -1);
  expect(scenarioOf(app).lesson.page).toBe(1);
  const deleted = async () => (await app.persistence.list()).filter(({ deletedAt }) => deletedAt);
  await expect.poll(deleted).toHaveLength(1);
  expect((await readLink((await deleted())[0].fragment)).scenario).toEqual(scenario);
});

test("off the solution's path, a hint comes from a search, whose workers then end", async () => {
  const app = await atPage(2);
  app.document.take([stands(2, 3), votes(2, 2, 3), votes(3, 2, 3)]);
  const hints = hintsOf(app);
  hints.send({ type: "hint" });
  expect(hints.getSnapshot().value).toBe("searching");
  await expect.poll(() => hints.getSnapshot().value).toBe("hinting");
  const step = hintedStep(app, hints.getSnapshot().context);
  hints.send({ type: "hint" });
  expect(scenarioOf(app).steps.at(-1)).toEqual(step);
  expect(app.workers.size).toBe(0);
});

test("forgotten progress can be restored in another tab for 30 days, and joins what was done since", async () => {
  const browser = new FakeBrowser();
  const first = await browser.open();
  notePage(first, "sample", 2);
  noteDone(first, "sample", [1], pagesOf(SAMPLE));
  forgetProgress(first);
  expect(progressOf(first).getState().done).toEqual({});
  notePage(first, "sample", 0);
  notePage(first, "other", 3);

  browser.now += DAYS_DELETED * 86_400_000;
  const later = await browser.open();
  const restorable = () => forgottenProgress(later, progressOf(later).getState());
  restoreProgress(later, restorable()[0]);
  expect(progressOf(later).getState()).toMatchObject({ pages: { sample: 2, other: 3 }, done: { sample: [1] } });
  expect(restorable()).toEqual([]);

  forgetProgress(later);
  browser.now += DAYS_DELETED * 86_400_000 + 1;
  expect(restorable()).toEqual([]);
  notePage(later, "other", 1);
  expect(browser.local.getItem("zenscope.course")).not.toContain("sample");
});

// “Why majorities”, with page 4 solved, page 5 answered wrongly, and one step taken on page 6.
const EARLIER = storedBy("1.1.0-lesson-half-done");

test.each([
  ["a reload", (browser) => browser.open([{ hash: EARLIER.hash, state: EARLIER.historyState }])],
  [
    "recent work",
    async (browser) => {
      const app = await browser.open();
      await app.persistence.reopen(EARLIER.indexedDB[0].id);
      return app;
    },
  ],
])("a lesson half done in 1.1.0 opens whole from %s, and its work counts", async (_, open) => {
  const app = await open(browserWith(EARLIER));
  expect(app.document.getState()).toMatchObject(await readLink(EARLIER.hash));
  expect(scenarioOf(app).lesson).toMatchObject({ page: 5, chosen: [null, null, null, null, 1, null, null, null] });
  expect(branchNames(scenarioOf(app))).toContain("Page 4, try 1");
  await countOldProgress(app);
  expect(progressOf(app).getState()).toMatchObject({ pages: { majorities: 5 }, done: { majorities: [3, 4] } });
  noteDone(app, "majorities", [5, 6], pagesOf(scenarioOf(app)));
  expect(progressOf(app).getState().finished).toEqual({ majorities: true });
});

test("work of 1.1.0 counts without being opened, but not in a browser that only got its link", async () => {
  const own = await browserWith(EARLIER).open();
  const other = await new FakeBrowser().open([{ hash: EARLIER.hash, state: null }]);
  notePage(other, "majorities", 5);
  for (const app of [own, other]) await countOldProgress(app);
  expect(progressOf(own).getState()).toMatchObject({ done: { majorities: [3, 4] }, uncounted: [] });
  expect(progressOf(other).getState().done).toEqual({});
});
