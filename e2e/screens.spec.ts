import { join } from "node:path";
import { expect, loaded, PHONE, SIDEWAYS, test } from "./app";
import { CLUSTER_SCREENS, OTHER_SCREENS } from "./screens/catalogue";
import { flaws } from "./screens/flaws";

/** With a folder to save pictures in, every combination is visited; without, the tightest ones. */
const folder = process.env.SCREENSHOTS;
const SIZES = folder ? [1, 3, 5, 7, 15] : [7];
const LAPTOP = { viewport: { width: 1366, height: 768 } };
const DISPLAYS = {
  phone: PHONE,
  laptop: LAPTOP,
  ...(folder && { monitor: { viewport: { width: 1920, height: 1080 } }, "turned phone": SIDEWAYS }),
};

/** A screen that is open on a phone becomes the laptop's when the window grows. A menu keeps the items that it has. */
const isWidened = (name) => !folder && !name.startsWith("menu");

const visits = [
  ...Object.entries(CLUSTER_SCREENS).flatMap(([name, open]) => SIZES.map((size) => ({ name, open, size }))),
  ...Object.entries(OTHER_SCREENS).map(([name, open]) => ({ name, open, size: 3 })),
];

/** A window in full screen cannot be widened. The presenter's screen is the same without. */
function refuseFullScreen() {
  Element.prototype.requestFullscreen = () => Promise.reject(new TypeError("Refused"));
}

async function expectNoFlaws(page, display) {
  await loaded(page);
  expect.soft(await page.evaluate(flaws), `on a ${display}`).toEqual([]);
}

for (const [display, options] of Object.entries(DISPLAYS)) {
  test.describe(`opened on a ${display}`, () => {
    test.use(options);

    for (const { name, open, size } of visits) {
      if (display === "laptop" && isWidened(name)) continue;
      test(`${name}, with ${size} nodes, has no text that overlaps or is cut off`, async ({ page }) => {
        await page.addInitScript(refuseFullScreen);
        await open(page, size);
        await expectNoFlaws(page, display);
        for (const colorScheme of folder ? ["light", "dark"] : []) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: join(folder, `${name} ${display} ${size} ${colorScheme}.png`) });
        }
        if (!isWidened(name)) return;
        await page.setViewportSize(LAPTOP.viewport);
        await expectNoFlaws(page, "laptop");
      });
    }
  });
}

test("a screen has not loaded while one of its parts is on its way", async ({ page }) => {
  // Longer than any pause between two parts that load.
  await page.route("**/Inspector-*.js", (route) => setTimeout(() => route.continue(), 1000));
  await CLUSTER_SCREENS.inspector(page, 3);
  await loaded(page);
  expect(await page.locator("[data-field]").count()).toBeGreaterThan(0);
});

test("text that overlaps, is cut off or widens the page is noticed", async ({ page }) => {
  await page.goto("about:blank");
  await page.setContent(`
    <p>below</p><p style="margin-top: -2em">above</p>
    <p style="width: 1em; overflow: hidden">hidden</p><p style="width: 200vw">wide</p>`);
  expect(await page.evaluate(flaws)).toEqual([
    "“hidden” is cut off",
    "“above” is printed over “below”",
    "The page scrolls sideways",
  ]);
});
