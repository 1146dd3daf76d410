import { settled } from "../fixtures/built/crowds";
import { button, currentStep, expect, expectAccessible, fromMenu, openScenario, test } from "./app";
import { zenscope } from "./cli";

const dialog = (page) => page.getByRole("dialog");
const editor = (page) => page.locator("[data-editor]").getByRole("textbox");

test("an invariant is written, broken by a search, renamed and deleted", async ({ page }) => {
  await openScenario(page, settled(3));
  await fromMenu(page, "Write an invariant");
  await button(page, "Never two leaders").click();
  await editor(page).fill("nodes.filter(n => n.leads).length <= 1");
  await button(page, "Add the invariant").click();
  await expect(dialog(page)).toContainText("a node has no field leads");
  await expectAccessible(page);
  await button(page, "Never two leaders").click();
  await expect(editor(page)).toContainText("electionWon");
  await button(page, "Add the invariant").click();
  await expect(page.locator('[data-claim="Never two leaders"]')).toHaveAttribute("data-state", "holds");

  await button(page, "Try to break it").click();
  await expect(page.getByRole("region", { name: "Search status" })).toContainText(
    "10 steps breaks “Never two leaders”",
  );
  await button(page, "✕ Broken: Never two leaders").click();
  await expect(page.locator("[data-broken]")).toContainText(/This invariant is false, because of N\d and N\d/);

  await button(page, /Edit or rename/).click();
  await dialog(page).getByLabel("Name").fill("constructor");
  await button(page, "Save").click();
  await page.reload();
  await expect(page.locator("[data-broken=constructor]")).toBeVisible();
  await button(page, "Delete “constructor”").click();
  await expect(page.locator("[data-broken]")).toHaveCount(0);
});

test("Play stops where a condition comes true, and a watch marks the change", async ({ page }) => {
  await openScenario(page, { ...settled(3), watches: ["nodes.filter(n => isBootstrapped(n))"] }, 0);
  await fromMenu(page, "Play or run live until");
  await editor(page).fill("nodes.filter(n => isBootstrapped(n)).length > 1");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^Paused at step 2: /)).toBeVisible();
  await expect(currentStep(page)).toHaveValue("2");
  await expect(page.locator("[data-watch][data-changed]")).toContainText("N1 and N2 (was N1)");
});

test("an expression is a search's goal", async ({ page }) => {
  await openScenario(page, settled(3), 0);
  await fromMenu(page, "Search for");
  await page.getByRole("combobox", { name: "Look for a run in which" }).selectOption("An expression is true");
  await editor(page).fill("joins.length === 2");
  await button(page, "Can this happen?").click();
  await expect(page.getByRole("region", { name: "Search status" })).toContainText("in 2 steps: joins.length === 2");
});

test("replay exits by its invariants, and check says which it left out", () => {
  const { cluster, ...run } = settled(3);
  const having = (holds, more) =>
    JSON.stringify({ ...run, cluster: { ...cluster, invariants: [{ name: "own", holds }] }, ...more });
  const broken = zenscope(["replay", "-"], having("joins.length < 1", { watches: ["commits.length"] }));
  expect(broken.status).toBe(1);
  expect(broken.stdout).toMatch(
    /Watch commits.length: 1\n.*Every safety theorem holds. The invariant own first fails/s,
  );
  const slow = zenscope(["replay", "-"], having(`${"nodes.every(n => ".repeat(20)}true${")".repeat(20)}`));
  expect([slow.status, slow.stdout.includes("own holds")]).toEqual([2, false]);
  expect(slow.stdout).toContain("No verdict on the invariant own from step 0 on");
  const search = { maxTerm: 1, maxVersion: 0, values: [] };
  const checked = zenscope(["check", "-", "--exhaustive"], having("joins.length < 1", { steps: [], search }));
  expect([checked.status, checked.stdout]).toEqual([0, expect.stringContaining("did not check the invariant own")]);
});
