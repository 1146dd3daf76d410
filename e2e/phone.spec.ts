import { expect, PHONE, picture, sentence, test } from "./app";
import { CLUSTER_SCREENS, OTHER_SCREENS } from "./screens/catalogue";

test.use({ ...PHONE, reducedMotion: "reduce" });

const WHOLLY = { ratio: 0.99 };

for (const name of ["history", "inspector", "states", "rules"]) {
  test(`the ${name} panel opens in sight, under the whole picture and its sentence`, async ({ page }) => {
    await { ...CLUSTER_SCREENS, ...OTHER_SCREENS }[name](page, 7);
    const panel = page.getByRole("complementary", { name: "Panels" });
    await expect(panel.getByRole("heading").or(panel.getByRole("option")).first()).toBeAttached();
    for (const part of [panel, picture(page), sentence(page)]) await expect(part).toBeInViewport(WHOLLY);
  });
}

test("compared branches are both in sight, with their verdicts", async ({ page }) => {
  await CLUSTER_SCREENS.compare(page, 5);
  const parts = page.locator("[data-sentence], [data-picture=cluster], [data-verdict]");
  await expect(parts).toHaveCount(6);
  for (const part of await parts.all()) await expect(part).toBeInViewport(WHOLLY);
});

test("fifteen nodes can be read without zooming", async ({ page }) => {
  await CLUSTER_SCREENS.messages(page, 15);
  const name = picture(page).getByText("N15", { exact: true });
  expect(await name.evaluate((text) => text.getAttribute("font-size") * text.getScreenCTM().a)).toBeGreaterThan(10);
});
