import { lastFrame, type Run, replay as replayRun } from "../engine/replay";
import { rulesEdited } from "../model/missingRule";
import { branchAlone, branchNames, otherBranches } from "../scenario/branches";
import { validateScenario } from "../scenario/format/validate";
import { InputError } from "../scenario/inputError";
import { withRuleChanges } from "../scenario/ruleChanges";
import type { Scenario } from "../scenario/scenario";
import { listed } from "../scenario/text";
import type * as api from "./api";
import { plainJson } from "./json";
import { reportOf, violationIn } from "./report";

/** A replayed branch, with what the others break. */
export interface Replayed {
  readonly scenario: Scenario;
  readonly run: Run;
  readonly brokenBranches: NonNullable<api.ReplayReport["brokenBranches"]>;
}

function chosenBranch(scenario: Scenario, name: string | undefined): Scenario {
  if (name === undefined) return scenario;
  const names = branchNames(scenario);
  if (names.includes(name)) return branchAlone(scenario, name);
  throw new InputError(`There is no branch “${name}”, only ${listed(names.map((known) => `“${known}”`))}.`);
}

export function replayBranches(whole: Scenario, { branch }: api.ReplayOptions): Replayed {
  const scenario = chosenBranch(whole, branch);
  const run = replayRun(scenario);
  const brokenBranches = otherBranches(scenario).flatMap(({ name, steps, ...changes }) => {
    const cluster = withRuleChanges(scenario.cluster, changes);
    const violation = violationIn(lastFrame(replayRun({ cluster, steps }, run)));
    return violation ? { branch: name, ...violation } : [];
  });
  return { scenario, run, brokenBranches };
}

export const replayReport = ({ run, brokenBranches }: Replayed): api.ReplayReport => ({
  steps: run.frames.slice(1).map(reportOf),
  ...(rulesEdited(run.params).length > 0 && { rulesEdited: rulesEdited(run.params) }),
  ...(brokenBranches.length > 0 && { brokenBranches }),
});

export const replay: typeof api.replay = (scenario, options = {}) =>
  plainJson(replayReport(replayBranches(validateScenario(scenario), options)));
