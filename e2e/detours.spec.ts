import { addBranch } from "../src/scenario/branches";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import {
  BOOTSTRAPS,
  button,
  currentStep,
  expect,
  fromMenu,
  node,
  openScenario,
  PHONE,
  picture,
  realRun,
  test,
} from "./app";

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

test("a node that can still hear the others can be cut off", async ({ page }) => {
  const mute = { kind: "cut", senders: [1], receivers: [2, 3], oneWay: true };
  await openScenario(page, newScenario(plainCluster(3), [...BOOTSTRAPS, mute]));
  await node(page, 1).click();
  await button(page, "Cut off").click();
  await expect(node(page, 1)).toHaveAccessibleName(/cut off/);
  await expect(button(page, "Cut off")).toBeHidden();
});

test("a compared branch has no tick once a server and the model disagree", async ({ page }) => {
  const vote = { kind: "startJoin", node: 1, candidate: 1, term: 1 };
  const agreed = [...BOOTSTRAPS, { kind: "requestVotes", node: 1, term: 1 }, vote];
  const scenario = newScenario(plainCluster(3), [...agreed, { ...vote, server: "accepted" }]);
  await openScenario(page, addBranch(scenario, { name: "Once", steps: agreed }));
  await button(page, "Compare").click();
  await expect(page.locator("[data-verdict]")).toHaveText([/^✓.*to the end/, /^No verdict on the servers/]);
});

test("the picture keeps its size when the legend takes a second line", async ({ page }) => {
  await openScenario(page, realRun("grow-shrink"));
  await expect(button(page, "Who could win?")).toBeVisible();
  const [legends, pictures] = [new Set(), new Set()];
  for (let step = 424; step > 412; step--) {
    await currentStep(page).fill(String(step));
    legends.add((await page.getByRole("list", { name: "Legend" }).boundingBox()).height);
    pictures.add((await picture(page).boundingBox()).height);
  }
  expect([legends.size, pictures.size]).toEqual([2, 1]);
});
