import { create } from "zustand";
import { divergenceOf } from "../../../analysis/differences";
import { type Run, replay } from "../../../engine/replay";
import { REAL_RULE_TEXTS } from "../../../expressions/realRules";
import type { EditableRuleId } from "../../../model/ruleIds";
import { setRuleText } from "../../../scenario/edits";
import { isToolAllowed } from "../../../scenario/tools";
import { currentDocument, edit, useDocument } from "../../kit/app";

/** The first step of `run` that the latest edits end differently, found once for each edit. */
export const useFirstDifference = create<{ readonly run: Run | null; readonly step: number | null }>(() => ({
  run: null,
  step: null,
}));

export const useCanEdit = (): boolean => useDocument(({ scenario }) => isToolAllowed(scenario, "rules"));

const isReal = (rule: EditableRuleId, text: string): boolean =>
  text.replace(/\s/g, "") === REAL_RULE_TEXTS[rule].replace(/\s/g, "");

/** Each text must compile. Null, or the real rule's text, takes an edit back. */
export function editRules(
  texts: { readonly [Id in EditableRuleId]?: string | null },
  options?: { readonly joinsLast: boolean },
): void {
  const changes = Object.entries(texts) as [EditableRuleId, string | null][];
  edit(
    ({ scenario }) =>
      changes.reduce(
        (changed, [rule, text]) => setRuleText(changed, rule, text === null || isReal(rule, text) ? null : text),
        scenario,
      ),
    options,
  );
  const { run } = currentDocument();
  const { rules, invariants: _, ...unedited } = run.setup;
  const step = rules && divergenceOf(run, replay({ cluster: unedited, steps: run.steps }))?.step;
  useFirstDifference.setState({ run: rules ? run : null, step: step ?? null });
}

export const resetRules = (rules: readonly EditableRuleId[]): void =>
  editRules(Object.fromEntries(rules.map((rule) => [rule, null])));
