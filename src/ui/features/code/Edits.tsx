import type { ReactNode } from "react";
import { RULE_TITLES } from "../../../explain/rules/titles";
import { isAwaitingTask } from "../../../lessons/ruleTasks";
import { EDITABLE_RULE_IDS } from "../../../model/ruleIds";
import { goTo, useDocument, useRun } from "../../kit/app";
import { showCode } from "../../kit/showCode";
import { resetRules, useCanEdit, useFirstDifference } from "./editRules";

/** The edited rules of all handlers, and where they first matter in the run. */
export function Edits(): ReactNode {
  const run = useRun();
  const canEdit = useCanEdit();
  const { run: compared, step } = useFirstDifference();
  const edited = EDITABLE_RULE_IDS.filter((rule) => run.setup.rules?.[rule] !== undefined);
  const isWithheld = useDocument(({ scenario }) => edited.some((rule) => isAwaitingTask(scenario, rule)));
  if (edited.length === 0) return null;
  return (
    <section
      aria-label="Edited rules"
      className="-bottom-4 -mx-4 mt-auto -mb-4 overflow-y-auto border-t bg-surface px-4 py-1.5 text-note/6 lg:sticky lg:max-h-24"
    >
      <p className="flex flex-wrap gap-x-3">
        <span className="font-semibold text-off">Edited</span>
        {edited.map((rule) => (
          <button key={rule} type="button" className="link text-left" onClick={() => showCode(rule)}>
            {RULE_TITLES[rule]}
          </button>
        ))}
        {canEdit && !isWithheld && edited.length > 1 && (
          <button type="button" className="link text-muted" onClick={() => resetRules(edited)}>
            Reset all
          </button>
        )}
      </p>
      <p role="status" className="text-muted empty:hidden">
        {compared === run &&
          (step === null ? (
            "The edits change the outcome of no step in this run."
          ) : (
            <>
              <button type="button" className="link text-ink" onClick={() => goTo(step)}>
                Step {step}
              </button>{" "}
              is the first with a different outcome.
            </>
          ))}
      </p>
    </section>
  );
}
