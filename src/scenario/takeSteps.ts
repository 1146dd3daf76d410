import { addBranch, currentBranch, otherBranches, sameAction, sharedLength, switchBranch } from "./branches";
import type { Position } from "./link";
import { sameRules } from "./ruleChanges";
import type { Step } from "./scenario";

/** For as long as the steps after `from` repeat an earlier run, those without a note get that run's. */
function withNotesOf(earlier: readonly Step[], steps: readonly Step[], from: number): Step[] {
  const shared = sharedLength(earlier, steps, sameAction);
  return steps.map((step, at) => {
    const note = at >= from && at < shared && earlier[at]?.note;
    return note && !step.note ? { ...step, note } : step;
  });
}

/** Takes steps at the cursor. In the past it follows a future that starts with them, or else makes a branch. */
export function takeSteps({ scenario, cursor }: Position, taken: readonly Step[]): Position {
  const end = cursor + taken.length;
  const steps = [...scenario.steps.slice(0, cursor), ...taken];
  const open = currentBranch(scenario);
  const followed = sharedLength(open.steps, steps, sameAction);
  if (followed === end) return { scenario, cursor: end };
  if (followed === open.steps.length) {
    return { scenario: { ...scenario, steps: [...open.steps, ...steps.slice(followed)] }, cursor: end };
  }
  const alike = otherBranches(scenario).filter((branch) => sameRules(branch, open));
  const known = alike.find((branch) => sharedLength(branch.steps, steps, sameAction) === end);
  if (known) return { scenario: switchBranch(scenario, known.name), cursor: end };
  const noted = [open, ...alike].reduce((soFar, branch) => withNotesOf(branch.steps, soFar, cursor), steps);
  return { scenario: addBranch(scenario, { steps: noted }), cursor: end };
}
