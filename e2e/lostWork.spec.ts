import { Random } from "../src/random/random";
import { readLink } from "../src/scenario/link";
import { countSteps } from "../src/scenario/scenario";
import { button, example, expect, expectAccessible, fromMenu, openScenario, picture, realRun, test } from "./app";
import { isOutsideApp } from "./tabs";

const title = (page) => page.getByLabel("Title of this run");
const dialog = (page) => page.getByRole("dialog");
const recent = (page) => page.getByRole("region", { name: "Recent work" });
const nodeName = (page, id) => page.getByRole("group", { name: `Node ${id}` }).getByLabel("Name");

async function showNames(page) {
  await fromMenu(page, "Cluster");
  await page.getByText("Names, roles and earlier states").click();
}

async function showRecent(page) {
  await fromMenu(page, /^Open a file/);
  await expect(
    recent(page)
      .getByText(/Save a file of|are listed here/)
      .first(),
  ).toBeVisible();
}

/** The scenarios under Open, once that has been looked at. */
async function keptScenarios(page) {
  await showRecent(page);
  const works = await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    return done((await done(indexedDB.open("zenscope"))).transaction("work").objectStore("work").getAll());
  });
  const listed = works.filter(({ deletedAt }) => !deletedAt);
  return Promise.all(listed.map(async ({ fragment }) => (await readLink(fragment)).scenario));
}

async function closeAndComeBack(page) {
  const next = await page.context().newPage();
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  await next.goto("./");
  return next;
}

// Each edit adds a word of its own and removes none. Each is left half done, with its field still in focus.
const EDITS = {
  async title(page, word) {
    await title(page).fill(`${await title(page).inputValue()} ${word}`);
  },
  async note(page, word) {
    await page.keyboard.press("End");
    await page.keyboard.press("n");
    const field = dialog(page).getByRole("textbox");
    await field.fill(`${await field.inputValue()} ${word}`);
  },
  async step(page, word) {
    await EDITS.title(page, word);
    await title(page).press("Enter");
    await page.keyboard.press("End");
    const total = async () => Number((await page.locator("[data-total]").innerText()).replace(/\D/g, ""));
    const before = await total();
    await page.keyboard.press("1");
    return Math.max(before, await total());
  },
  async cluster(page, word) {
    await showNames(page);
    await nodeName(page, 1).fill(word);
    await button(page, "Start a new run").click();
  },
};

const MOVES = {
  reload: (page) => page.reload(),
  async back(page) {
    await page.goBack();
    if (isOutsideApp(page)) await page.goForward();
  },
  forward: (page) => page.goForward(),
  clickOutside: (page) => page.mouse.click(2, 2),
  closeTab: closeAndComeBack,
};

const OPENINGS = {
  newRun: (page) => fromMenu(page, "New run"),
  async reopen(page, random) {
    await showRecent(page);
    const runs = recent(page).getByRole("button", { name: /nodes,/ });
    const count = await runs.count();
    await (count > 0 ? runs.nth(random.below(count)) : button(page, "Close")).click();
    await expect(dialog(page)).toBeHidden();
  },
  stay() {},
};

/** Back opens its run a little later, and notes that on the entry. Until then a field holds the other run's text. */
function watchBack() {
  addEventListener("popstate", () => Object.assign(window, { isGoingBack: true }));
  history.replaceState = (...args) => {
    History.prototype.replaceState.apply(history, args);
    window.isGoingBack = false;
  };
}

const seeds = process.env.ZENSCOPE_SEEDS?.split(",").map(Number) ?? [1, 2];

for (const seed of seeds) {
  test(`after random edits, reloads, Backs and closed tabs, each edit is kept once (seed ${seed})`, async ({
    page,
  }) => {
    test.slow();
    const random = new Random(seed);
    const edits = [];
    const any = (actions, ...args) => {
      const name = Object.keys(actions)[random.below(Object.keys(actions).length)];
      return test.step(name, () => actions[name](page, ...args));
    };
    await page.context().addInitScript(watchBack);
    await page.goto("./");
    for (let turn = 0; turn < 10; turn++) {
      await expect(picture(page)).toBeVisible();
      if (await dialog(page).isVisible()) await page.keyboard.press("Escape");
      await page.mouse.click(2, 2);
      await any(OPENINGS, random);
      const word = `word${turn}!`;
      edits.push({ word, steps: (await any(EDITS, word)) ?? 0 });
      await any(MOVES);
      [page] = page.context().pages();
      await page.waitForFunction(() => !window.isGoingBack);
      await expect(page.getByText("another tab")).toBeHidden();
    }
    const kept = await keptScenarios(await closeAndComeBack(page));
    const holders = edits.map(({ word, steps }) => [
      word,
      kept.filter((scenario) => JSON.stringify(scenario).includes(word) && countSteps(scenario) >= steps).length,
    ]);
    expect(holders).toEqual(edits.map(({ word }) => [word, 1]));
  });
}

test("Back closes the cluster form and keeps what was typed; a replay says what it refuses", async ({ page }) => {
  await page.goto("./");
  await button(page, "N1 stands for election").click();
  await openScenario(page, example("failover"));
  await expect(title(page)).toHaveValue(example("failover").title);
  await showNames(page);
  await nodeName(page, 1).fill("N2");
  await expect(dialog(page)).toContainText("Two nodes are named “N2”");
  await expect(button(page, "Start a new run")).toBeDisabled();
  await nodeName(page, 1).fill("alpha");
  await page.goBack();
  await expect(dialog(page)).toBeHidden();
  await page.goForward();
  await expect(title(page)).toHaveValue(example("failover").title);
  await page.reload();
  await showNames(page);
  await expect(nodeName(page, 1)).toHaveValue("alpha");
  await dialog(page).getByRole("combobox", { name: "Nodes" }).selectOption("4");
  await button(page, "Replay the open run on it").click();
  await expect(page.getByRole("alert")).toContainText(/Steps 1, 2, 3.* are now refused/);
  await button(page, "Keep its first voters").click();
  await expect(page.getByText("No step is refused as a result.")).toBeVisible();
  await expect(picture(page).locator("[data-node]")).toHaveCount(4);
});

test("a draft keeps its solution when the goal changes, reloads as itself, and can be restored", async ({ page }) => {
  const { cluster, format, steps } = example("failover");
  const task = { kind: "task", text: "Lead", goal: { kind: "leads", node: 1 }, outcome: steps.slice(0, 15) };
  await openScenario(page, { format, title: "Draft", cluster, steps: [], lesson: { draft: true, pages: [task] } });
  await page.getByRole("combobox", { name: "Node", exact: true }).selectOption("N3");
  await expect(page.getByText("Its solution has 15 steps, and does not meet this goal.")).toBeVisible();
  await page.getByRole("combobox", { name: "Node", exact: true }).selectOption("N1");
  await page.reload();
  await expect(page.getByText("Its solution has 15 steps.")).toBeVisible();
  await button(page, /^Discard the lesson/).click();
  await showRecent(page);
  await page.reload();
  await showRecent(page);
  await expect(recent(page).getByRole("listitem")).toHaveText([/^Draft/]);
  await button(page, "Delete Draft").dblclick();
  await expect(recent(page).getByRole("listitem")).toHaveText([/^Draft/]);
  await recent(page).getByText("Deleted in the last 30 days").click();
  await expectAccessible(page);
  await button(page, "Restore The lesson of Draft").click();
  await button(page, /^The lesson of Draft/).click();
  await expect(page.getByText("Its solution has 15 steps.")).toBeVisible();
});

test("a reload that loses the history's entry still carries on with the same work", async ({ page }) => {
  await openScenario(page, realRun("bootstrap"));
  await page.addInitScript(() => history.replaceState(null, ""));
  await title(page).fill("Typed");
  await page.reload();
  await expect(title(page)).toHaveValue("Typed");
  expect((await keptScenarios(page)).map((scenario) => scenario.title)).toEqual(["Typed"]);
});

test("a built-in lesson that is only read is not kept by a reload", async ({ page }) => {
  await page.goto("./");
  await fromMenu(page, "Lessons");
  await button(page, "Start the course").click();
  await expect(title(page)).not.toHaveValue("");
  const lesson = await title(page).inputValue();
  await page.reload();
  await expect(title(page)).toHaveValue(lesson);
  expect(await keptScenarios(page)).toEqual([]);
});

test("Esc takes a rename back, a click outside keeps it, and the browser is asked to keep work", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(window, { wasAsked: true }));
  });
  await openScenario(page, { ...realRun("bootstrap"), branches: [{ name: "Other", sharedSteps: 1, steps: [] }] });
  await title(page).fill("Mistake");
  await title(page).press("Escape");
  await expect(title(page)).toHaveValue(realRun("bootstrap").title);
  await button(page, "Rename or delete branches").click();
  await page.getByLabel("Name of Main").fill("Mistake");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Name of Main")).toHaveValue("Main");
  await page.getByLabel("Name of Other").fill("Meant");
  await page.mouse.click(2, 2);
  await expect(page.getByRole("combobox", { name: "Branch" }).getByRole("option")).toHaveText(["Main", "Meant"]);
  await page.waitForFunction(() => window.wasAsked);
});
