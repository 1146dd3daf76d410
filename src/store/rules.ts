import type { RuleId } from "../model/ruleIds";
import { setRulesOff } from "../scenario/edits";
import type { Frame } from "../scenario/run/frame";
import { currentDocument, edit, goTo } from "./document";
import { notify } from "./notice";

function gist({ outcome, milestone }: Frame): string {
  if (outcome.type === "asked") return String(outcome.refusal);
  if (outcome.type === "answered") return outcome.result;
  return outcome.type === "accepted"
    ? `${milestone} ${outcome.node.joinVotes} ${outcome.node.publishVotes}`
    : outcome.type;
}

/** Replays the open run with the rule switched, and goes to the first step that now ends differently. */
export function switchRule(rule: RuleId, isOn: boolean): void {
  const before = currentDocument().run;
  const others = [...before.params.rulesOff].filter((other) => other !== rule);
  edit(({ scenario }) => setRulesOff(scenario, isOn ? others : [...others, rule]));
  const changed = currentDocument().run.frames.find(
    (frame, index) => gist(frame) !== gist(before.frames[index] ?? frame),
  );
  if (!changed) return;
  goTo(changed.index);
  notify(`With this rule ${isOn ? "on" : "off"}, step ${changed.index} is the first to end differently.`);
}
