import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { examples } from "../src/lessons/examples/failures";
import { linkTo } from "../src/scenario/link";

export { expectAccessible } from "./accessible";
export { test } from "./fixtures";
export { loaded } from "./loaded";
export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

export const withMotion = (page) => page.emulateMedia({ reducedMotion: "no-preference" });

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const tab = (page, name) => page.getByRole("tab", { name, exact: true });
export const sentence = (page) => page.locator("[data-sentence]").first();
export const picture = (page) => page.getByRole("group", { name: "The cluster" }).first();
export const node = (page, id) => picture(page).locator(`[data-node="${id}"]`);
export const stepColumn = (page) => page.getByRole("complementary", { name: "Steps" });
export const currentStep = (page) => page.getByRole("textbox", { name: "Step", exact: true });

/** Clicks a message in the picture, such as “N1’s vote request for term 1 to N2”. */
export const deliver = (page, name) => button(picture(page), `Deliver ${name}`).click();

/** Where to look first for an item. Any other is tried in the last menu first. */
const HOMES = {
  Learn: /Lessons|Examples|Challenges|What is/,
  Experiment: /Rules|Cluster|until/,
  Check: /Search|Map of|Lean|invariant|stable period|states ahead/,
  Diagnose: /logs/,
  Teach: /Grade|Make a lesson/,
};

/** Chooses an item from whichever of the header's menus has it. On a small screen they are all inside the last. */
export async function fromMenu(page, name) {
  const item = page.getByRole("menuitem", { name });
  const isIn = async (opener, menu) => {
    await opener.click();
    await page.getByRole("menu", { name: menu, exact: true }).waitFor();
    return (await item.count()) > 0;
  };
  const home = Object.keys(HOMES).find((menu) => HOMES[menu].test(String(name))) ?? "Menu";
  const homeFirst = (menus) => menus.toSorted((a, b) => (b === home) - (a === home));
  const header = page.locator("header");
  await button(header, "Menu").waitFor();
  const shown = await header.getByRole("navigation", { name: "Activities" }).getByRole("button").allTextContents();
  for (const menu of homeFirst([...shown, "Menu"])) if (await isIn(button(header, menu), menu)) return item.click();
  for (const activity of homeFirst(await page.locator("[data-leads=on]").allTextContents())) {
    if (await isIn(page.getByRole("menuitem", { name: activity, exact: true }), activity)) return item.click();
    await isIn(page.locator("[data-leads=back]"), "Menu");
  }
  throw new Error(`No menu has ${name}`);
}

const byHand = (page) => button(page, /^Build an election by hand/);

/** The screen that a newcomer gets. Every test starts as a returning user. */
export async function firstVisit(page) {
  await page.goto("./icon.svg");
  await page.evaluate(() => localStorage.clear());
  await page.goto("./");
  await expect(byHand(page)).toBeVisible();
}

/** Opens a new run, also where the visit is a first one: on another site, or with storage blocked. */
export async function startByHand(page, address = "./") {
  await page.goto(address);
  await expect(picture(page)).toBeVisible();
  if (await byHand(page).isVisible()) await byHand(page).click();
}

export async function openScenario(page, scenario, cursor = scenario.steps.length) {
  await page.goto(await linkTo({ scenario, cursor }, "./"));
  await expect(picture(page)).toBeVisible();
}

export async function shareLink(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await button(page, "Close").click();
  return link;
}

export const BOOTSTRAPS = [1, 2, 3].map((node) => ({ kind: "bootstrap", node, configuration: [1, 2, 3] }));

export const example = (id) => examples.find((other) => other.id === id).build();

export const realRun = (name) =>
  JSON.parse(readFileSync(new URL(`../src/lessons/real-runs/${name}.json`, import.meta.url), "utf8"));

/** A tap, and the pause after which the next is no double tap, which would count once. */
export async function tap(target) {
  await target.tap();
  await target.page().waitForTimeout(500);
}
