import { causalPast } from "../../analysis/causalPast";
import { frameAt } from "../../engine/replay";
import { modelRulesChanged, modelRulesEdited } from "../../model/missingRule";
import type { Violation } from "../../properties/audit";
import { addBranch, currentBranch, otherBranches, sharedLength, switchBranch } from "../../scenario/branches";
import { sameRules } from "../../scenario/ruleChanges";
import type { App } from "../app";
import { searchOf } from "./search";

export function dimAllButPast(app: App, violation: Violation): number {
  const { run } = app.document.getState();
  const past = causalPast(run, violation);
  const others = run.frames.flatMap(({ index }) => (index === 0 || past.has(index) ? [] : [index]));
  app.view.dimSteps(new Set(others));
  return others.length;
}

/** Shows the open run beside a branch with the same steps and the model's real rules, at the step where they part. */
export function replayWithRulesOn(app: App, violation: Violation): void {
  const { scenario, run } = app.document.getState();
  const open = currentBranch(scenario);
  const changed: readonly string[] = modelRulesChanged(run.params);
  const real = {
    rulesOff: open.rulesOff.filter((rule) => !changed.includes(rule)),
    rules: Object.fromEntries(Object.entries(open.rules ?? {}).filter(([rule]) => !changed.includes(rule))),
  };
  const plural = changed.length > 1 ? "s" : "";
  const name = modelRulesEdited(run.params).length > 0 ? `Real rule${plural}` : `Rule${plural} on`;
  let withRulesOn = otherBranches(scenario).find(
    (branch) =>
      sameRules(branch, real) &&
      branch.steps.length === open.steps.length &&
      sharedLength(branch.steps, open.steps) === open.steps.length,
  )?.name;
  const isReady =
    withRulesOn !== undefined ||
    app.document.edit(() => {
      const added = addBranch(scenario, { name, steps: open.steps, ...real });
      withRulesOn = currentBranch(added).name;
      return switchBranch(added, open.name);
    });
  if (!isReady) return;
  app.document.goTo(frameAt(run, violation.since).firstSkip?.step ?? violation.since);
  app.view.compareWith(withRulesOn ?? null);
}

export function shorten(app: App, { property }: Violation): void {
  const { cluster, steps } = app.document.getState().scenario;
  searchOf(app).send({
    type: "start",
    job: { request: { cluster, steps, search: { properties: [property] } }, method: "shorten" },
  });
}
