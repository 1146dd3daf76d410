import { trackScripts } from "./loaded";

/** Where a tab waits between tests: with the app's storage in reach, and the app not running. */
const IDLE = "./icon.svg";

export const isOutsideApp = (page) => page.url() === "about:blank" || page.url().endsWith(IDLE.slice(1));

function afterEachCall(owner, names, listener) {
  for (const name of names) {
    const method = owner[name].bind(owner);
    owner[name] = async (...args) => {
      const result = await method(...args);
      listener(result);
      return result;
    };
  }
}

/** The headless shell has a pointer of its own in the screen's corner, which would hover over a page that lay there. */
async function leaveCorner(session) {
  const { windowId } = await session.send("Browser.getWindowForTarget");
  await session.send("Browser.setWindowBounds", { windowId, bounds: { left: 100, top: 100 } });
}

/** Opens a tab in a new browser context, and notes the page's faults and what tests change in the browser. */
export async function openTab(browser) {
  const context = await browser.newContext({ storageState: { cookies: [], origins: [] } });
  const page = await context.newPage();
  const faults = [];
  const tab = { page, session: await context.newCDPSession(page), faults, additions: [], isChangedForGood: false };
  for (const owner of [page, context])
    afterEachCall(owner, ["addInitScript", "exposeFunction", "route"], (addition) => tab.additions.push(addition));
  const noteChange = () => Object.assign(tab, { isChangedForGood: true });
  afterEachCall(context, ["grantPermissions", "setOffline"], noteChange);
  afterEachCall(context.clock, ["install", "setFixedTime", "setSystemTime"], noteChange);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && faults.push(request.url()));
  trackScripts(page);
  await leaveCorner(tab.session);
  await page.goto(IDLE);
  return tab;
}

/** Takes the window out of full screen, where it has a fixed size. */
async function restoreWindow(session) {
  const { windowId, bounds } = await session.send("Browser.getWindowForTarget");
  if (bounds.windowState === "normal") return;
  await session.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "normal" } });
}

/** Leaves the idle page with no history, and only `items` in the app's storage. The cache of scripts stays. */
export async function resetTab({ page, session }, items) {
  const storageTypes = "indexeddb,local_storage,cache_storage,service_workers";
  await session.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes });
  await page.evaluate((all) => {
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(localStorage, all);
  }, items);
  await session.send("Page.resetNavigationHistory");
}

export const isReusable = ({ page, isChangedForGood }) => !isChangedForGood && !page.isClosed();

/** Stops the app, and takes back what a test added. */
export async function releaseTab({ page, session, additions }) {
  for (const addition of additions.splice(0)) await addition.dispose();
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.goto(IDLE);
  await restoreWindow(session);
  await page.mouse.move(-1, -1);
}
