import { expect, expectAccessible, fromMenu, PHONE, picture, sentence, tab, tap, test } from "./app";

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await expect(picture(page)).toBeVisible();
});

async function search(page, words) {
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("combobox", { name: "Command" })).toBeFocused();
  await page.keyboard.type(words);
}

test("the palette runs a command by keyboard, and hands over to a form or a dialog", async ({ page }) => {
  await search(page, "start elec");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("form")).toBeFocused();
  await page.keyboard.press("Escape");
  await search(page, "png");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Save a picture" })).toBeVisible();
});

test("the palette shows what cannot run now, and says when nothing matches", async ({ page }) => {
  await search(page, "");
  await expectAccessible(page);
  await page.keyboard.type("undo");
  await expect(page.getByRole("option", { name: "Undo" })).toBeDisabled();
  await page.keyboard.type("ne");
  await expect(page.getByRole("dialog")).toContainText("No command has those words.");
  await expectAccessible(page);
});

test("the help lists the keys, with one row for the numbers, and the glossary", async ({ page }) => {
  await page.keyboard.press("?");
  const help = page.getByRole("dialog", { name: "Help" });
  await expect(help.locator("dl > div", { hasText: "Step forward" })).toContainText("PageDown");
  await expect(help.locator("kbd", { hasText: /^\d/ })).toHaveText(["1 to 9"]);
  await expectAccessible(page);
  await tab(help, "Glossary").click();
  await expect(help).toContainText("more than half of the voters");
  await expectAccessible(page);
});

test("a word of the sentence explains itself on hover and on focus", async ({ page }) => {
  await page.locator("[data-invitation]").click();
  const words = await sentence(page).textContent();
  const term = sentence(page).locator("[data-word=term]");
  await term.hover();
  await expect(page.getByRole("tooltip")).toContainText("round of leadership");
  await expect(sentence(page)).toHaveText(words);
  await expectAccessible(page);
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  await term.focus();
  await expect(term).toHaveAccessibleDescription(/round of leadership/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tapped word is explained within the screen, and the menu leads to the glossary", async ({ page }) => {
    await tap(page.locator("[data-invitation]"));
    await tap(sentence(page).locator("[data-word=term]"));
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
    await fromMenu(page, "Help");
    await expect(page.getByRole("tabpanel", { name: "Glossary" })).toBeVisible();
  });
});
