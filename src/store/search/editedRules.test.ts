import { expect, test } from "vitest";
import { firstBroken } from "../../analysis/brokenProperties";
import { lastFrame, replay } from "../../engine/replay";
import { DOUBLE_WIN } from "../../library/editedRules.testing";
import { branchAlone, branchNames } from "../../scenario/branches";
import { setRuleText } from "../../scenario/edits";
import { FakeBrowser } from "../fakeBrowser.testing";
import { replayWithRulesOn } from "./counterexample";
import { changedSince } from "./search";

async function opened() {
  const app = await new FakeBrowser().open();
  app.document.openScenario({ scenario: DOUBLE_WIN, cursor: DOUBLE_WIN.steps.length });
  return app;
}

test("replaying with the real rule adds one branch, which breaks nothing, and goes to where they part", async () => {
  const app = await opened();
  const violation = firstBroken(lastFrame(app.document.getState().run));
  for (const _ of [1, 2]) replayWithRulesOn(app, violation);
  const { scenario, cursor } = app.document.getState();
  expect([branchNames(scenario), cursor]).toEqual([["Main", "Real rule"], 4]);
  expect(scenario.cluster.rules).toEqual(DOUBLE_WIN.cluster.rules);
  expect(firstBroken(lastFrame(replay(branchAlone(scenario, "Real rule"))))).toBeUndefined();
});

test("a search is out of date while an edit differs from the one that it searched", async () => {
  const app = await opened();
  const { run, scenario } = app.document.getState();
  const job = { request: { cluster: scenario.cluster, steps: [] }, method: "both" };
  const asked = { params: run.params, start: run.frames[0], settings: {} };
  const changeAfter = (text) => {
    app.document.edit(({ scenario }) => setRuleText(scenario, "electionQuorum", text));
    return changedSince(job, asked, app.document.getState());
  };
  expect(["false", null, scenario.cluster.rules.electionQuorum].map(changeAfter)).toEqual(["rules", "rules", null]);
});
