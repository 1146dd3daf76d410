import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { linkTo, readLink } from "../src/scenario/link";
import { realRun } from "./app";
import { findFirefox } from "./browsers";
import { CHAOTIC, expectChaoticRun } from "./chaos";

// Starting Firefox costs more than a test, so one worker runs them all in the same one.
test.describe.configure({ mode: "default", timeout: 180_000 });
test.skip(!findFirefox(), "Firefox is not installed");

let firefox;

// Playwright drives only its own build of Firefox; Puppeteer drives the one that people have.
test.beforeAll(async () => {
  test.setTimeout(180_000);
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1366, height: 768 },
    // It would start processes ahead of tabs that never open.
    extraPrefsFirefox: { "dom.ipc.processPrelaunch.enabled": false, "browser.newtab.preload": false },
  });
});

test.afterAll(() => firefox?.close());

function errorsOf(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  return errors;
}

test("in Firefox, a link opens, a click takes a step, and a reload keeps it", async ({ baseURL }) => {
  const page = await firefox.newPage();
  const errors = errorsOf(page);
  const sentence = () => page.$eval("[data-sentence]", (element) => element.textContent).catch(() => "");
  await page.goto(await linkTo({ scenario: realRun("kill-leader"), cursor: 13 }, baseURL));
  await expect.poll(sentence).toContain("not yet enough to commit 1.1");
  await page.click("[aria-label='Deliver N3’s acknowledgement of 1.1 to N1']");
  await expect.poll(sentence).toContain("1.1 is committed");
  // The leader's commit to itself follows the click.
  await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/^#v1\.15\./);
  await page.reload();
  await expect.poll(sentence).toMatch(/^N1 .*1\.1/);
  expect(errors).toEqual([]);
});

test("in Firefox, the autopilot makes the run that Node makes", async ({ baseURL }) => {
  const page = await firefox.newPage();
  const errors = errorsOf(page);
  await page.goto(await linkTo({ scenario: CHAOTIC, cursor: 0 }, baseURL));
  await (await page.waitForSelector("[aria-label='Autopilot controls'] select")).select("64");
  await page.click("[title^='Run or pause the autopilot']");
  const saved = async () => (await readLink(await page.evaluate(() => location.hash))).scenario.steps;
  await expect.poll(async () => (await saved()).length, { timeout: 60_000 }).toBeGreaterThan(300);
  expectChaoticRun(await saved());
  expect(errors).toEqual([]);
});
