import { expect, test } from "vitest";
import { setRulesOff } from "../scenario/edits";
import { readLink } from "../scenario/link";
import { newScenario, plainCluster } from "../scenario/scenario";
import { setTitle } from "../scenario/title";
import { toggleLive } from "./autopilot/commands";
import { FakeBrowser } from "./fakeBrowser.testing";
import { saveFile } from "./files";
import { NO_MARKS } from "./marks";
import { findCounterexample } from "./search/form";
import { searchOf } from "./search/search";

const titled = (title) => ({ scenario: setTitle(newScenario(plainCluster(3)), title), cursor: 0 });
const rename = (app, title) => app.document.edit(({ scenario }) => setTitle(scenario, title));
const titleOf = (app) => app.document.getState().scenario.title;
const savedTitles = async (app) => (await app.persistence.list()).map(({ title }) => title).sort();

test("an app saves nothing until it is started", async () => {
  const browser = new FakeBrowser();
  const app = browser.tab();
  rename(app, "Early");
  app.wait(1000);
  app.close();
  expect(await savedTitles(app)).toEqual([]);
  await app.start();
  rename(app, "Late");
  expect(await savedTitles(app)).toEqual(["Late"]);
});

test("two apps share no state", async () => {
  const [busy, idle] = [await new FakeBrowser().open(), await new FakeBrowser().open()];
  const states = () => [idle.document, idle.view, idle.notices, idle.preferences].map((store) => store.getState());
  const before = states();
  rename(busy, "Busy run");
  toggleLive(busy);
  busy.view.select(NO_MARKS);
  busy.notices.notify("Hello");
  busy.preferences.setState({ theme: "dark" });
  saveFile(busy);
  for (const app of [busy, idle]) app.wait(3000);
  expect([busy.view.getState().mode, busy.downloads]).toEqual(["live", ["busy-run.json"]]);
  expect(states()).toEqual(before);
  expect([await savedTitles(busy), await savedTitles(idle)]).toEqual([["Busy run"], []]);
});

test("the address follows the work, and Back returns to earlier work with its undo", async () => {
  const app = await new FakeBrowser().open();
  app.document.openScenario(titled("First"));
  rename(app, "First, edited");
  app.document.openScenario(titled("Second"));
  await app.persistence.list();
  expect((await readLink(app.environment.location.hash)).scenario.title).toBe("Second");
  app.back();
  await expect.poll(() => titleOf(app)).toBe("First, edited");
  app.document.undo();
  expect(titleOf(app)).toBe("First");
});

test("an edit made as the page closes is there after a reload, and in another tab", async () => {
  const browser = new FakeBrowser();
  const app = await browser.open();
  rename(app, "Last edit");
  expect(titleOf(await app.reload())).toBe("Last edit");
  expect(await savedTitles(await browser.open())).toEqual(["Last edit"]);
});

test.each([true, false])(
  "a reload that loads the address before the last shows the open run (built in: %s)",
  async (isBuiltIn) => {
    const browser = new FakeBrowser();
    const app = await browser.open();
    app.document.openScenario(titled("First"));
    await app.persistence.list();
    const { hash } = app.environment.location;
    app.document.openScenario(titled("Second"), { isBuiltIn });
    await app.persistence.list();
    app.close();
    expect(titleOf(await browser.open([{ hash, state: null }], app.environment.session))).toBe("Second");
  },
);

test("two tabs that change one run keep both versions", async () => {
  const browser = new FakeBrowser();
  const [first, second] = [await browser.open(), await browser.open()];
  rename(first, "Shared");
  await second.persistence.reopen((await first.persistence.list())[0].id);
  rename(first, "First's");
  await first.persistence.list();
  rename(second, "Second's");
  expect(await savedTitles(second)).toEqual(["First's", "Second's"]);
  expect(second.notices.getState().notice.text).toContain("another tab");
});

test("a read-only app opens its address and writes nothing", async () => {
  const author = await new FakeBrowser().open();
  rename(author, "Embedded");
  await author.persistence.list();
  const { hash } = author.environment.location;
  const app = new FakeBrowser().tab([{ hash, state: null }]);
  await app.start({ isReadOnly: true });
  expect(titleOf(app)).toBe("Embedded");
  rename(app, "Changed");
  expect([await savedTitles(app), app.environment.location.hash]).toEqual([[], hash]);
});

test("a search opens its counterexample as a branch; opening other work ends a search and its workers", async () => {
  const [finding, leaving] = [await new FakeBrowser().open(), await new FakeBrowser().open()];
  for (const app of [finding, leaving]) {
    const scenario = setRulesOff(newScenario(plainCluster(2)), ["quorum.strictMajority"]);
    app.document.openScenario({ scenario, cursor: 0 });
    findCounterexample(app);
  }
  leaving.document.openScenario(titled("Other"));
  await expect.poll(() => searchOf(finding).getSnapshot().value).toBe("shown");
  expect(finding.document.getState().scenario.branch).toBe("Counterexample");
  expect(searchOf(leaving).getSnapshot().value).toBe("idle");
  await expect.poll(() => finding.workers.size + leaving.workers.size).toBe(0);
});
