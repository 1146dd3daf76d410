import { expect, onTestFinished, test } from "vitest";
import { branchNames } from "../../scenario/branches";
import { newScenario } from "../../scenario/scenario";
import { setTitle } from "../../scenario/title";
import { NO_PROGRESS } from "../../search/check";
import { counterexamplesWithout } from "../../search/ruleMap";
import { FakeBrowser } from "../fakeBrowser.testing";
import { findCounterexample } from "./form";
import { searchOf } from "./search";

const cells = counterexamplesWithout("join.sameTerm").slice(0, 5);
const [shortest, middle, longest] = [cells[0], cells[2], cells[4]].map(({ steps, theorem }) => ({
  steps,
  length: steps.length,
  property: theorem,
}));

/** A search whose reports the test makes, before its workers can. */
async function searching() {
  const app = await new FakeBrowser().open();
  app.document.openScenario({ scenario: newScenario(cells[0].cluster), cursor: 0 });
  findCounterexample(app);
  const search = searchOf(app);
  onTestFinished(() => search.stop());
  const report = (type, finding) => {
    const progress = { ...NO_PROGRESS, finding };
    search.send({ type, progress, result: { ...progress, verdict: "found" }, milliseconds: 1 });
  };
  const seen = () => {
    const { scenario, cursor } = app.document.getState();
    return [search.getSnapshot().value, branchNames(scenario).length, scenario.steps.length, cursor];
  };
  return { app, search, report, seen };
}

test("the first run is shown at once, each shorter one takes its place, and one undo takes it away", async () => {
  const { app, report, seen } = await searching();
  report("progress", longest);
  expect(seen()).toEqual(["searching", 2, longest.length, longest.length]);
  report("progress", middle);
  expect(seen()).toEqual(["searching", 2, middle.length, middle.length]);
  report("done", shortest);
  expect(seen()).toEqual(["shown", 2, shortest.length, shortest.length]);
  app.document.undo();
  expect(seen()).toEqual(["shown", 1, 0, 0]);
});

test("once the user has moved in the run, a shorter one waits for a click", async () => {
  const { app, search, report, seen } = await searching();
  report("progress", longest);
  app.document.goTo(3);
  report("progress", middle);
  report("done", shortest);
  expect(seen()).toEqual(["ended", 2, longest.length, 3]);
  search.send({ type: "open" });
  expect(seen()).toEqual(["shown", 2, shortest.length, shortest.length]);
});

test("a search that ends with the run that is shown leaves the cursor alone", async () => {
  const { app, report, seen } = await searching();
  report("progress", longest);
  app.document.goTo(3);
  report("done", longest);
  expect(seen()).toEqual(["shown", 2, longest.length, 3]);
});

test("a shorter run costs no edit that was made since the first", async () => {
  const { app, search, report, seen } = await searching();
  report("progress", longest);
  app.document.edit(({ scenario }) => setTitle(scenario, "Mine"));
  report("done", shortest);
  search.send({ type: "open" });
  expect(seen()).toEqual(["shown", 3, shortest.length, shortest.length]);
  expect(app.document.getState().scenario.title).toBe("Mine");
});
