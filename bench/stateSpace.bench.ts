import { button, expect, openScenario, test } from "../e2e/app";
import { settled } from "../fixtures/built/crowds";
import { report } from "./report";
import { meter, pressing, timed } from "./stopwatch";

function watchLongTasks() {
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: "longtask" });
}

function pointAround(round) {
  const graph = document.querySelector("[data-style]");
  const { x, y, width, height } = graph.getBoundingClientRect();
  const at = { clientX: x + width * (0.5 + round / 50), clientY: y + height * (round % 2 ? 0.4 : 0.6) };
  graph.dispatchEvent(new PointerEvent("pointermove", { ...at, bubbles: true }));
}

test("a graph of nearly 2,000 states", async ({ page }) => {
  const scenario = settled(7);
  const period = [
    { kind: "clientValue", node: 1 },
    { kind: "beginPublication", node: 1, voters: [1, 2, 3, 4] },
  ];
  await openScenario(page, { ...scenario, steps: [...scenario.steps, ...period] });
  await button(page, "Draw every path").waitFor();
  await page.evaluate(watchLongTasks);
  const drawing = async () => {
    await button(page, "Draw every path").click();
    await page.locator("[data-style]").waitFor();
  };
  report("explore and draw", await timed(drawing), "ms", 1500);
  await expect(page.getByRole("dialog")).toContainText("1,913 states");
  report("the longest task meanwhile, if over 50 ms", await page.evaluate(() => window.longestTask), "ms", 150);
  const { work, heapMegabytes } = await meter(page);
  report("point at another state", await work(pointAround), "ms", 33);
  report("choose another by key", await work(pressing((round) => (round % 2 ? "ArrowLeft" : "ArrowRight"))), "ms", 33);
  report("heap", await heapMegabytes(), "MB", 300);
});
