import { causalPast } from "../analysis/causalPast";
import { frameAt } from "../engine/replay";
import { modelRulesOff } from "../model/missingRule";
import type { Violation } from "../properties/audit";
import { addBranch, currentBranch, otherBranches, sharedLength, switchBranch } from "../scenario/branches";
import { currentDocument, edit, goTo } from "./document";
import { search } from "./search";
import { compareWith, dimSteps } from "./view";

export function dimAllButPast(damage: Violation): number {
  const { run } = currentDocument();
  const past = causalPast(run, damage);
  const others = run.frames.flatMap(({ index }) => (index === 0 || past.has(index) ? [] : [index]));
  dimSteps(new Set(others));
  return others.length;
}

/** Shows the open run beside a branch with the same steps and the model's rules on, at the step where they part. */
export function replayWithRulesOn(damage: Violation): void {
  const { scenario, run } = currentDocument();
  const open = currentBranch(scenario);
  const off: readonly string[] = modelRulesOff(run.params);
  const rulesOff = open.rulesOff.filter((rule) => !off.includes(rule));
  let twin = otherBranches(scenario).find(
    (branch) =>
      branch.rulesOff.join() === rulesOff.join() &&
      branch.steps.length === open.steps.length &&
      sharedLength(branch.steps, open.steps) === open.steps.length,
  )?.name;
  const isReady =
    twin !== undefined ||
    edit(() => {
      const added = addBranch(scenario, { name: off.length > 1 ? "Rules on" : "Rule on", steps: open.steps, rulesOff });
      twin = currentBranch(added).name;
      return switchBranch(added, open.name);
    });
  if (!isReady) return;
  goTo(frameAt(run, damage.since).firstSkip?.step ?? damage.since);
  compareWith(twin ?? null);
}

export function shorten({ property }: Violation): void {
  const { cluster, steps } = currentDocument().scenario;
  search.send({
    type: "start",
    task: { request: { cluster, steps, search: { properties: [property] } }, method: "shorten" },
  });
}
