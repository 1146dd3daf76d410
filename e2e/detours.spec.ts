import { button, expect, fromMenu, PHONE, test } from "./app";

test("a notice has room of its own, under the picture's controls", async ({ page }) => {
  await page.goto("./");
  await fromMenu(page, "Open a ready assignment");
  const notice = await page.getByRole("status").filter({ hasText: "Students can open" }).boundingBox();
  const stage = await page.getByRole("main").boundingBox();
  expect(notice.y).toBeCloseTo(stage.y + stage.height);
});

for (const [screen, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  test.describe(screen, () => {
    test.use(options);

    test("the first edit of a rule leaves its editor where it is", async ({ page }) => {
      await page.goto("./");
      await fromMenu(page, "Read and edit the code");
      await page.getByRole("combobox", { name: "Handler" }).selectOption("startJoin");
      await button(page, "Edit “Vote once per term”").click();
      const editor = page.getByRole("textbox", { name: "The rule “Vote once per term”" });
      await editor.click();
      const { y } = await editor.boundingBox();
      await editor.fill("true");
      await expect(button(page, "Show it break")).toBeVisible();
      expect(Math.abs((await editor.boundingBox()).y - y)).toBeLessThan(2);
    });
  });
}

test("a reload stays in Present mode, until that is left", async ({ page }) => {
  await page.goto("./");
  await button(page, "Present").click();
  await button(page, "Stop presenting").waitFor();
  await page.reload();
  await button(page, "Stop presenting").click();
  await page.reload();
  await expect(button(page, "Present")).toBeVisible();
});
