import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, expect, fromMenu, realRun, test } from "../e2e/app";
import { randomScenario } from "../src/engine/randomRuns.testing";
import { INVARIANT_EXAMPLES, WATCH_EXAMPLES } from "../src/explain/expressionExamples";
import { linkTo } from "../src/scenario/link";
import { autopilotRun, manyWrites, rivalWrites } from "./longRuns";
import { traceOf } from "./longTrace";
import { report } from "./report";
import { clickMessage, firstPictureMs, meter, pick, pressing, timed, visit } from "./stopwatch";

test("opening a link", async ({ browser, baseURL }) => {
  const scenario = realRun("kill-leader");
  const link = await linkTo({ scenario, cursor: scenario.steps.length }, baseURL);
  report("kill-leader's link", link.length, "characters", 150 + 6 * scenario.steps.length);
  report("kill-leader's link, to the first picture", await firstPictureMs(browser, link), "ms", 500);
  const { page, needed } = await visit(browser, link);
  const files = needed.filter((path) => /\.(js|css)$/.test(path));
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/app${path}`)).length, 0);
  report("script and style before the first picture, gzipped", bytes / 1000, "kB", 165);
  await page.close();
});

test("a school laptop: the processor four times as slow", async ({ browser, baseURL }) => {
  for (const [size, steps] of [
    [3, 30],
    [5, 100],
    [7, 1000],
  ]) {
    const scenario = randomScenario({ seed: 40 + size, size, steps });
    const { page } = await visit(browser, await linkTo({ scenario, cursor: steps }, baseURL));
    await expect(page.locator("[data-picture=timeline]")).toBeVisible();
    const { work, slowDown } = await meter(page);
    await slowDown(4);
    report(`${size} nodes, slowed: step back`, await work(pressing(() => "ArrowLeft")), "ms", 33);
    report(`${size} nodes, slowed: step forward`, await work(pressing(() => "ArrowRight")), "ms", 33);
    report(`${size} nodes, slowed: take a step`, await work(clickMessage), "ms", 33);
    const changeWord = (round) => document.querySelector("[data-total]").firstChild.replaceData(0, 1, `${round % 10}`);
    report(`${size} nodes, slowed: the browser alone, changing one word`, await work(changeWord), "ms");
    await page.close();
  }
});

const SIZES = [
  { name: "5 nodes, 100 steps", scenario: () => randomScenario({ seed: 11, size: 5, steps: 100 }), stepBudget: 16 },
  { name: "grow-shrink, 424 steps", scenario: () => realRun("grow-shrink"), stepBudget: 16 },
  { name: "7 nodes, 1,000 steps", scenario: () => randomScenario({ seed: 12, size: 7, steps: 1000 }), stepBudget: 33 },
  {
    name: "7 nodes, 10,000 steps",
    scenario: () => randomScenario({ seed: 13, size: 7, steps: 10_000 }),
    stepBudget: 33,
  },
];

const OTHER_SHAPES = {
  "the autopilot's": autopilotRun,
  "one leader's writes": manyWrites,
  "rivals for one version": rivalWrites,
};

async function reportStepping(browser, baseURL, name, scenario, stepBudget, openBudget = 1000) {
  const link = await linkTo({ scenario, cursor: scenario.steps.length }, baseURL);
  report(`${name}: first picture`, await firstPictureMs(browser, link), "ms", openBudget);
  const { page } = await visit(browser, link);
  await expect(page.locator("[data-picture=timeline]")).toBeVisible();
  const { work, heapMegabytes } = await meter(page);
  report(`${name}: step back`, await work(pressing(() => "ArrowLeft")), "ms", stepBudget);
  report(`${name}: jump between the ends`, await work(pressing((round) => (round % 2 ? "Home" : "End"))), "ms", 33);
  report(`${name}: take a step`, await work(clickMessage), "ms", stepBudget);
  return { page, work, heapMegabytes };
}

for (const [name, build] of Object.entries(OTHER_SHAPES)) {
  test(`the page with 10,000 steps: ${name}`, async ({ browser, baseURL }) => {
    const { page, heapMegabytes } = await reportStepping(browser, baseURL, name, build(10_000), 33);
    report(`${name}: heap`, await heapMegabytes(), "MB", 300);
    await page.close();
  });
}

// One leader's writes have so many commits that the invariant uses up the work that a run allows: the worst case.
for (const [name, build, openBudget] of [
  ["the autopilot's", autopilotRun, 1500],
  ["one leader's writes", manyWrites, 3000],
]) {
  test(`an invariant over messages, and four watches, with 10,000 steps: ${name}`, async ({ browser, baseURL }) => {
    const { cluster, ...run } = build(10_000);
    const invariants = INVARIANT_EXAMPLES.filter((example) => example.name === "A commit is on a majority");
    const scenario = { ...run, cluster: { ...cluster, invariants }, watches: WATCH_EXAMPLES.map(({ holds }) => holds) };
    const { page } = await reportStepping(browser, baseURL, `${name}, with an invariant`, scenario, 33, openBudget);
    await page.close();
  });
}

for (const { name, scenario: build, stepBudget } of SIZES) {
  test(`the page with ${name}`, async ({ browser, baseURL }) => {
    const scenario = build();
    const { page, work, heapMegabytes } = await reportStepping(browser, baseURL, name, scenario, stepBudget);

    const { x, y, width, height } = await page.locator("[data-picture=timeline]").boundingBox();
    await page.mouse.move(x + 0.9 * width, y + height / 2);
    await page.mouse.down();
    report(
      `${name}: scrub, each move`,
      (await timed(() => page.mouse.move(x + 0.2 * width, y + height / 2, { steps: 40 }))) / 40,
      "ms",
    );
    await page.mouse.up();

    await fromMenu(page, "Rules");
    await page.locator("[data-rule='commit.sameTerm']").waitFor();
    const switchRule = () => document.querySelector("[data-rule='commit.sameTerm'] [role=switch]").click();
    report(`${name}: switch a rule`, await work(switchRule, 6), "ms");
    report(`${name}: heap`, await heapMegabytes(), "MB", 300);

    const downloading = (action) =>
      Promise.all([page.waitForEvent("download"), action()]).then(([download]) => download.path());
    let path;
    const saving = async () => {
      path = await downloading(() => page.keyboard.press("Control+s"));
    };
    report(`${name}: save a file`, await timed(saving), "ms");
    await fromMenu(page, /^Open a file/);
    report(`${name}: open that file`, await timed(() => pick(page, path)), "ms");

    const sharing = () =>
      page.keyboard.press("s").then(() => page.waitForFunction(() => document.querySelector("dialog input")));
    report(`${name}: make the link`, await timed(sharing), "ms");
    await page.getByText("Save a picture", { exact: true }).click();
    for (const what of ["cluster .* as SVG", "diagram as PNG"]) {
      const exporting = () => downloading(() => button(page, new RegExp(what)).click());
      report(`${name}: export the ${what.replace(" .*", "")}`, await timed(exporting), "ms");
    }
    await button(page, "Close").click();
    const proving = () =>
      fromMenu(page, "Export as a Lean proof").then(() => downloading(() => button(page, /^Save the proof/).click()));
    report(`${name}: export to Lean`, await timed(proving), "ms");
    await page.keyboard.press("Escape");

    await fromMenu(page, /^Open a file/);
    const trace = { name: "trace.txt", mimeType: "text/plain", buffer: Buffer.from(traceOf(scenario.steps.length)) };
    report(`${name}: import a TLC trace as long`, await timed(() => pick(page, trace)), "ms");
    await page.close();
  });
}
