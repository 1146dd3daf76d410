import { bootstrapAll } from "../src/analysis/shortcuts";
import { commits, stepsOf, stops, votes, wins } from "../src/lessons/parts";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { button, expect, expectAccessible, fromMenu, openScenario, PHONE, sentence, test } from "./app";

const scenarioOf = (cluster, ...parts) => newScenario(cluster, stepsOf(cluster, [bootstrapAll, ...parts]));
const ELECTION = scenarioOf(
  plainCluster(3),
  { kind: "beginElection", node: 1, term: 1, voters: [1, 2] },
  votes(3, 1, 1),
);

const dialog = (page) => page.getByRole("dialog");
const shown = (page) => page.getByRole("region", { name: "The shown state" });
const states = (page, look) => page.locator(`[data-look=${look}]`);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a winning state is shown on hover, and a click goes there as a branch", async ({ page }) => {
  await openScenario(page, ELECTION);
  await button(page, "Draw every path").click();
  await expect(dialog(page)).toContainText("Some path elects N1. N1 leads term 1 in 6 of 22 states.");
  await expectAccessible(page);
  const withoutN3 = await middleOf(states(page, "goal").first());
  await page.mouse.move(...withoutN3);
  await expect(shown(page).getByRole("listitem")).toHaveText([/N1 votes/, /N2 votes/, /N1 counts/, /leads term 1/]);
  await page.mouse.click(...withoutN3);
  await expect(sentence(page)).toContainText("leads term 1");
  await expect(page.getByText("Branch 2").first()).toBeAttached();

  await button(page, "See the paths").click();
  await expect(button(page, "You are here")).toBeDisabled();
  for (const _ of [1, 2, 3, 4]) await page.keyboard.press("ArrowLeft");
  await expect(shown(page)).toContainText("The start");
  await page.keyboard.press("Enter");
  await expect(sentence(page)).toContainText("N1 stands for election");
});

test("without hfresh no path wins, and the lost goal names the refusal", async ({ page }) => {
  const begin = { kind: "beginElection", node: 3, term: 2, voters: [2, 3] };
  await openScenario(page, scenarioOf(plainCluster(3), stops(3), wins(1), commits(1, "a"), begin));
  await button(page, "Draw every path").click();
  await expect(dialog(page)).toContainText("No path elects N3.");
  await expect(shown(page)).toContainText("N3 refuses N2’s vote for term 2");
  await page.mouse.click(...(await middleOf(states(page, "lostGoal").last())));
  await expect(dialog(page)).toBeVisible();
  await expect(button(page, "Go there")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an own invariant is red a few steps ahead, and a tap shows a state before going there", async ({ page }) => {
    const invariants = [{ name: "Nobody leads", holds: "nodes.every((n) => !n.electionWon)" }];
    await openScenario(page, scenarioOf({ ...plainCluster(3), invariants }));
    await fromMenu(page, "Draw the states ahead");
    await expect(dialog(page)).toContainText("A violation is 4 steps away.");
    await expect(shown(page)).toContainText("Breaks “Nobody leads”");
    await page.getByLabel("How far ahead").selectOption("1 step");
    await expect(dialog(page)).toContainText("No violation in the states drawn. 4 states within 1 step.");
    await page.touchscreen.tap(...(await middleOf(states(page, "plain").last())));
    await button(page, "Go there").tap();
    await expect(sentence(page)).toContainText("N3 enters term 1");
  });
});
