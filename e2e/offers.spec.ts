import { newScenario, plainCluster } from "../src/scenario/scenario";
import { BOOTSTRAPS, button, expect, node, openScenario, stepColumn, test } from "./app";

const ELECTION = [1, 2, 3].flatMap((id) => [
  { kind: "startJoin", node: id, candidate: 1, term: 1 },
  { kind: "join", node: 1, from: id, term: 1 },
]);
const scenarioOf = (...steps) => newScenario(plainCluster(3), [...BOOTSTRAPS, ...steps]);
const stop = (id) => ({ kind: "stop", node: id });

test("a form takes no step at a stopped node, and a leader shows whether it has a quorum", async ({ page }) => {
  await openScenario(page, scenarioOf(...ELECTION, stop(2), stop(3)));
  await expect(node(page, 1)).toContainText("leader, no quorum");
  await button(page, "Election…").click();
  await page.getByLabel("Candidate").selectOption("N2");
  await expect(stepColumn(page)).toContainText("N2 is stopped.");
  await expect(button(page, "Ask for votes")).toBeHidden();
  await button(page, "Start N2").click();
  await expect(stepColumn(page)).toContainText("Would be: N2 stands for election");
  await expect(node(page, 1)).not.toContainText("no quorum");
});

test("finishing goes on to the member of Q that a fault held back", async ({ page }) => {
  await openScenario(page, scenarioOf(stop(2), { kind: "beginElection", node: 1, term: 1, voters: [1, 2] }));
  await button(page, "Finish it for me").click();
  await button(page, "Repair it and finish").click();
  await expect(page.locator("[data-claim=election_won]")).toHaveAttribute("data-state", "holds");
  await expect(button(page, "Finish it for me")).toBeDisabled();
});
