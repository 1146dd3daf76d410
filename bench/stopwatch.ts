import { median } from "./report";

const SETTLING_MS = 650;
/** Long enough for the autosave of 10,000 steps too. */
const SAVING_MS = 1400;

/** Notes when the nodes are first in the document, and when that frame has been painted. */
function watchFirstPicture() {
  window.firstPicture = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[data-node]")) return;
      observer.disconnect();
      const needed = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
      requestAnimationFrame(() => setTimeout(() => resolve({ milliseconds: performance.now(), needed })));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

/** Opens a link in a new browser context, with nothing cached. */
export async function visit(browser, link) {
  const page = await browser.newPage();
  await page.addInitScript(watchFirstPicture);
  await page.goto(link);
  return { page, ...(await page.evaluate(() => window.firstPicture)) };
}

export async function firstPictureMs(browser, link) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const { page, milliseconds } = await visit(browser, link);
    times.push(milliseconds);
    await page.close();
  }
  return median(times);
}

export async function meter(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const read = async (name) =>
    (await session.send("Performance.getMetrics")).metrics.find((metric) => metric.name === name).value;
  async function gross(action, rounds, pause) {
    const [toPaint, whole] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const before = await read("TaskDuration");
      await page.evaluate(
        `(${action})(${round}); new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`,
      );
      toPaint.push(1000 * ((await read("TaskDuration")) - before));
      await page.waitForTimeout(pause);
      whole.push(1000 * ((await read("TaskDuration")) - before));
    }
    return { toPaint: median(toPaint), whole: median(whole) };
  }
  /** The main thread's work for an action: until its frame is painted, and until its motion and autosave are over too. */
  async function costs(action, rounds = 11, pause = SAVING_MS) {
    await page.waitForTimeout(SETTLING_MS);
    // The measuring runs on that thread too, and is no work of the page.
    const idle = await gross(() => {}, 5, 100);
    const { toPaint, whole } = await gross(action, rounds, pause);
    return { toPaint: toPaint - idle.toPaint, whole: whole - idle.whole };
  }
  return {
    costs,
    work: async (action, rounds) => (await costs(action, rounds, SETTLING_MS)).toPaint,
    slowDown: (rate) => session.send("Emulation.setCPUThrottlingRate", { rate }),
    async heapMegabytes() {
      await session.send("HeapProfiler.collectGarbage");
      return (await read("JSHeapUsedSize")) / 1e6;
    },
  };
}

export const pressing = (keyOf) =>
  `(round) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: (${keyOf})(round), bubbles: true }))`;

/** A refusal changes little, so it is the last choice. */
export const clickMessage = () =>
  (
    document.querySelector("[data-deliverability=ready], [data-invitation]") ??
    document.querySelector("[data-deliverability=refused]")
  ).dispatchEvent(new MouseEvent("click", { bubbles: true }));

export async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

export async function pick(page, file) {
  await page.locator("input[type=file]").setInputFiles(file);
  await page.waitForFunction(() => !document.querySelector("dialog"));
}
