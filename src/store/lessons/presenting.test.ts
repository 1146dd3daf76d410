import { expect, test } from "vitest";
import { COURSE } from "../../lessons/course";
import { buildLesson } from "../../lessons/course/script";
import { asDraft } from "../../lessons/drafts";
import { examples } from "../../lessons/examples/basics";
import { endOf, openPageOf, pageNumberOf, pagesOf, withLesson } from "../../lessons/pages";
import { turnTo } from "../../lessons/reading";
import { SAMPLE } from "../../lessons/sample.testing";
import { hasSolution, outgoing } from "../../lessons/sharing";
import { FakeBrowser } from "../fakeBrowser.testing";
import { toNextNote, toPreviousNote } from "../notes";
import { carryOn, presentDraft } from "./presenting";

function open(scenario, cursor = scenario.steps.length) {
  const app = new FakeBrowser().tab();
  app.document.openScenario({ scenario, cursor });
  return app;
}

const cursorOf = (app) => app.document.getState().cursor;
const scenarioOf = (app) => app.document.getState().scenario;
const fits = () => false;

// Its notes are on steps 3, 4, 6, 7, 8 and 10.
const election = examples[0].build();

test("one key plays the steps up to the next note and stays there; pressed meanwhile, it goes straight there", () => {
  const app = open(election, 0);
  const shown = [];
  app.document.subscribe(({ cursor }) => shown.push(cursor));
  toNextNote(app);
  app.wait(5000);
  expect(shown).toEqual([1, 2, 3]);
  app.document.goTo(0);
  toNextNote(app);
  toNextNote(app);
  app.wait(5000);
  expect(shown.slice(4)).toEqual([1, 3]);
});

test.each([
  ["from note to note", election, [8, 7, 6, 4, 3, 0, 0]],
  ["step by step without notes", { ...election, steps: election.steps.map(({ note: _, ...step }) => step) }, [9, 8]],
])("the other key goes back %s", (_, scenario, expected) => {
  const app = open(scenario);
  for (const cursor of expected) {
    toPreviousNote(app);
    expect(cursorOf(app)).toBe(cursor);
  }
});

test.each(COURSE)("a remote alone shows every page of $id, with its outcome or solution", (script) => {
  const app = open(buildLesson(script));
  for (const [number, page] of pagesOf(scenarioOf(app)).entries()) {
    expect(pageNumberOf(scenarioOf(app))).toBe(number);
    if (page.kind !== "narration") carryOn(app, fits);
    app.wait(11_000);
    expect([pageNumberOf(scenarioOf(app)), cursorOf(app)]).toEqual([number, endOf(page).steps.length]);
    if (page.kind === "ruleTask") expect(scenarioOf(app).cluster.rules).toMatchObject(page.solution);
    carryOn(app, fits);
    app.wait(11_000);
  }
});

test("a long page is shown to its end before anything else happens", () => {
  const app = open(turnTo(SAMPLE, 1));
  const before = scenarioOf(app);
  carryOn(app, () => true);
  expect(scenarioOf(app)).toBe(before);
});

test("Present plays no solution that the lesson withholds", () => {
  const app = open(turnTo(withLesson(SAMPLE, { hiddenTools: ["hints"] }), 2));
  carryOn(app, fits);
  expect(scenarioOf(app).steps).toEqual(openPageOf(scenarioOf(app)).steps);
});

test("a draft is presented from its open page, shared without its solution, and comes back untouched", () => {
  const app = open(asDraft(withLesson(SAMPLE, { page: 2, hiddenTools: ["hints"] })));
  app.document.take([{ kind: "stop", node: 1 }]);
  const draft = app.document.getState();
  const end = presentDraft(app);
  carryOn(app, fits);
  expect(scenarioOf(app).steps).toEqual(endOf(pagesOf(SAMPLE)[2]).steps);
  expect(pagesOf(outgoing(app.document.getState()).scenario).some(hasSolution)).toBe(false);
  end();
  expect(app.document.getState()).toEqual(draft);
});
