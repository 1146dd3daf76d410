import { divergenceOf } from "../analysis/differences";
import type { RuleId } from "../model/ruleIds";
import { setRulesOff } from "../scenario/edits";
import { currentDocument, edit, goTo } from "./document";
import { notify } from "./notice";

/** Replays the open run with the rule switched, and goes to the first step that now ends differently. */
export function switchRule(rule: RuleId, isOn: boolean): void {
  const before = currentDocument().run;
  const others = [...before.params.rulesOff].filter((other) => other !== rule);
  edit(({ scenario }) => setRulesOff(scenario, isOn ? others : [...others, rule]));
  const changed = divergenceOf(before, currentDocument().run);
  if (!changed) return;
  goTo(changed.step);
  notify(`With this rule ${isOn ? "on" : "off"}, step ${changed.step} is the first to end differently.`);
}
