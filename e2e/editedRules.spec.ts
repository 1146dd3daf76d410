import { DOUBLE_WIN } from "../src/library/editedRules.testing";
import { readLink } from "../src/scenario/link";
import { button, expect, node, openScenario, shareLink, test } from "./app";

test("the picture, the comparison and the Cluster dialog follow an edited quorum", async ({ page }) => {
  const rules = { ...DOUBLE_WIN.cluster.rules, publishQuorum: "false" };
  const invariants = [{ name: "low", holds: "nodes.every(n => n.currentTerm < 9)" }];
  const watches = ["joins.length"];
  await openScenario(page, { ...DOUBLE_WIN, cluster: { ...DOUBLE_WIN.cluster, rules, invariants }, watches });
  await expect(node(page, 1)).toContainText("leader, no quorum");
  await expect(page.getByText("Only because “The quorum that elects” is edited.").first()).toBeVisible();

  await button(page, "Cluster").click();
  await page.getByRole("combobox", { name: "Nodes" }).selectOption("4");
  await button(page, "Start a new run").click();
  await expect(node(page, 4)).toBeVisible();
  const { scenario } = await readLink(await shareLink(page));
  expect(scenario).toMatchObject({ cluster: { rules, invariants }, watches });
});
