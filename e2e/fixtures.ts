import { test as base, expect } from "@playwright/test";
import { isReusable, openTab, releaseTab, resetTab } from "./tabs";

/** A new window with a cold cache costs more than most tests, so with `reusesTabs` a worker keeps its own. */
const idleTabs = new Map();

const tabOf =
  (user) =>
  async (
    {
      browser,
      viewport,
      colorScheme,
      reducedMotion,
      hasTouch,
      isMobile,
      serviceWorkers,
      permissions,
      storage,
      reusesTabs,
    },
    use,
    info,
  ) => {
    const kind = JSON.stringify([user, hasTouch, isMobile, serviceWorkers, permissions]);
    const tab = idleTabs.get(kind) ?? (await openTab(browser));
    idleTabs.delete(kind);
    const { page, faults } = tab;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ media: null, forcedColors: null, colorScheme, reducedMotion });
    await resetTab(tab, storage);
    // A benchmark arrives from elsewhere, as a user does.
    if (!reusesTabs) await page.goto("about:blank");
    await use(page);

    // The report shows the page as a failure left it, and the next test gets a new worker.
    if (info.errors.length > 0) return expect(faults).toEqual([]);
    if (reusesTabs && isReusable(tab)) {
      await releaseTab(tab);
      idleTabs.set(kind, tab);
    } else await page.context().close();
    expect(faults.splice(0)).toEqual([]);
  };

/**
 * Playwright's `test`, which also fails on any error in the page and on any request to another host.
 * Each click takes one step, unless a test asks for `deliversOwnMessages`, as a newcomer has it.
 */
export const test = base.extend({
  deliversOwnMessages: [false, { option: true }],
  reusesTabs: [false, { option: true }],
  storage: ({ deliversOwnMessages }, use) =>
    use({
      "zenscope.welcomed": "true",
      ...(!deliversOwnMessages && { "zenscope.preferences": '{"state":{"deliversOwnMessages":false},"version":1}' }),
    }),
  page: tabOf("user"),
  context: ({ page }, use) => use(page.context()),
  /** Someone else's browser, which shares no storage with `page`. */
  stranger: tabOf("stranger"),
});
