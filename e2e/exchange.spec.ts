import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { oversizedInputs } from "../fixtures/built/oversized";
import { tracePath, traceText } from "../fixtures/tlc/traces";
import { LIMITS } from "../src/scenario/limits";
import { button, currentStep, expect, expectAccessible, fromMenu, openScenario, picture, realRun, test } from "./app";
import { zenscope } from "./cli";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function paste(page, text) {
  await expect(picture(page)).toBeVisible();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function savedBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  expect(download.suggestedFilename()).toMatch(/\.lean$/);
  return readFileSync(await download.path(), "utf8");
}

test("a pasted counterexample opens under its own names, with its violation flagged", async ({ page }) => {
  await page.goto("./");
  await paste(page, traceText("double-vote.txt").replaceAll("\n", "\r\n"));
  await expect(currentStep(page)).toHaveValue("12");
  await expect(page.getByRole("alert").filter({ hasText: "startJoin.higherTerm switched off" })).toBeVisible();
  await expect(picture(page).getByText("n2", { exact: true }).first()).toBeVisible();
  await expect(page.getByRole("complementary", { name: "Panels" })).toContainText("✕ One publisher per term");
});

test("a dropped trace that no rule explains opens up to there, and shows the fields", async ({ page }) => {
  await page.goto("./");
  await expect(picture(page)).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "MC.out"));
    return transfer;
  }, traceText("votes-kept.txt"));
  await picture(page).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText("joinVotes[n1] is {n1} in the trace, {} here");
  await expect(currentStep(page)).toHaveValue("10");
});

test("a cut-off trace is refused, and the open run stays", async ({ page }) => {
  await openScenario(page, realRun("bootstrap"), 5);
  const text = traceText("double-vote.txt");
  await paste(page, text.slice(0, text.indexOf("State 9:")));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await expect(currentStep(page)).toHaveValue("5");
});

test("the page exports the proof that the command line does", async ({ page }) => {
  const scenario = realRun("bootstrap");
  await openScenario(page, scenario, 3);
  await fromMenu(page, "Export as a Lean proof");
  const { stdout } = zenscope(["convert", "-", "--to", "lean"], JSON.stringify(scenario));
  expect(stdout).toContain("theorem run_reachable");
  expect(await savedBy(page, "Save the proof")).toBe(stdout);
});

test("a step that needs a rule off is named, and the run before it is offered", async ({ page }) => {
  await openScenario(page, JSON.parse(zenscope(["convert", tracePath("double-vote.txt"), "--to", "json"]).stdout));
  await fromMenu(page, "Export as a Lean proof");
  const [, step] = /^Step (\d+) has no proof.*startJoin.higherTerm/.exec(await page.getByRole("note").innerText());
  await expectAccessible(page);
  expect(await savedBy(page, `Save the proof up to step ${step - 1}`)).toContain(
    `run_reachable : Reachable P W${step - 1}`,
  );
  await button(page, "Show that step").click();
  await expect(currentStep(page)).toHaveValue(step);
});

test("a file past any limit is refused, and the open run stays", async ({ page }) => {
  await openScenario(page, realRun("bootstrap"), 5);
  await fromMenu(page, "Open a file");
  for (const [name, text] of Object.entries(oversizedInputs(LIMITS.bytes - 100_000))) {
    const path = test.info().outputPath(name);
    writeFileSync(path, text);
    await page.locator("input[type=file]").setInputFiles(path);
    await expect(page.getByRole("alert")).toContainText(`${name}: `);
    rmSync(path);
  }
  await button(page, "Close").click();
  await expect(currentStep(page)).toHaveValue("5");
});
