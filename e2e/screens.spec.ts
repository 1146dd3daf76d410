import { join } from "node:path";
import { expect, PHONE, SIDEWAYS, test } from "./app";
import { CLUSTER_SCREENS, OTHER_SCREENS } from "./screens/catalogue";
import { flaws } from "./screens/flaws";

/** With a folder to save pictures in, every combination is visited; without, the tightest ones. */
const folder = process.env.SCREENSHOTS;
const SIZES = folder ? [1, 3, 5, 7, 15] : [7];
const DISPLAYS = {
  laptop: { viewport: { width: 1366, height: 768 } },
  ...(folder && { monitor: { viewport: { width: 1920, height: 1080 } } }),
  phone: PHONE,
  ...(folder && { "turned phone": SIDEWAYS }),
};

const visits = [
  ...Object.entries(CLUSTER_SCREENS).flatMap(([name, open]) => SIZES.map((size) => ({ name, open, size }))),
  ...Object.entries(OTHER_SCREENS).map(([name, open]) => ({ name, open, size: 3 })),
];

for (const [display, options] of Object.entries(DISPLAYS)) {
  test.describe(`on a ${display}`, () => {
    test.use({ ...options, reducedMotion: "reduce" });

    for (const { name, open, size } of visits) {
      test(`${name}, with ${size} nodes, has no text that overlaps or is cut off`, async ({ page }) => {
        await open(page, size);
        // Parts of a screen load as they are needed.
        await page.waitForTimeout(300);
        for (const colorScheme of folder ? ["light", "dark"] : []) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: join(folder, `${name} ${display} ${size} ${colorScheme}.png`) });
        }
        expect(await page.evaluate(flaws)).toEqual([]);
      });
    }
  });
}

test("text that overlaps, is cut off or widens the page is noticed", async ({ page }) => {
  await page.setContent(`
    <p>below</p><p style="margin-top: -2em">above</p>
    <p style="width: 1em; overflow: hidden">hidden</p><p style="width: 200vw">wide</p>`);
  expect(await page.evaluate(flaws)).toEqual([
    "“hidden” is cut off",
    "“above” is printed over “below”",
    "The page scrolls sideways",
  ]);
});
