import type { ReactNode } from "react";
import { PROPERTY_TEXTS } from "../../../explain/properties";
import { RULE_TEXTS } from "../../../explain/rules";
import { MODEL_RULE_IDS, type ModelRuleId } from "../../../model/ruleIds";
import { THEOREM_IDS } from "../../../properties/catalogue";
import { counterexamplesWithout, RULE_MAP } from "../../../search/ruleMap";
import { Dialog } from "../../kit/Dialog";
import { openCounterexample } from "./openCounterexample";

const THEOREMS = THEOREM_IDS.filter((theorem) => RULE_MAP.some((cell) => cell.theorem === theorem));

function Row({ rule }: { readonly rule: ModelRuleId }): ReactNode {
  const cells = counterexamplesWithout(rule);
  const { title } = RULE_TEXTS[rule];
  return (
    <tr className="border-t hover:bg-canvas">
      <th scope="row" className="sticky left-0 min-w-36 bg-surface py-1 pr-2 text-left font-normal">
        {title}
      </th>
      {THEOREMS.map((theorem) => {
        const cell = cells.find((it) => it.theorem === theorem);
        return (
          <td key={theorem} className="p-0.5 text-center">
            {cell && (
              <button
                type="button"
                className="min-h-7 w-11 rounded-lg bg-danger-soft font-semibold text-danger tabular-nums hover:underline"
                aria-label={`${cell.steps.length} steps: without “${title}”, “${PROPERTY_TEXTS[theorem].title}” breaks`}
                onClick={() => openCounterexample(cell)}
              >
                {cell.steps.length}
              </button>
            )}
          </td>
        );
      })}
    </tr>
  );
}

export default function RuleMapDialog(): ReactNode {
  return (
    <Dialog title="Map of the rules" isWide>
      <p className="text-muted">
        Which theorems fall when just one rule is off. A number is the length of a run that the search found: click it
        to open the run. An empty cell means that none was found, which is no proof.
      </p>
      <div className="min-h-0 overflow-auto">
        <table className="w-full text-note/snug [overflow-wrap:normal]">
          <thead className="sticky top-0 z-1 bg-surface align-bottom text-xs/tight">
            <tr>
              <th scope="col" className="sticky left-0 bg-surface pb-2 text-left">
                Without this rule
              </th>
              {THEOREMS.map((theorem) => (
                <th
                  key={theorem}
                  scope="col"
                  className="w-19 px-1 pb-2 font-medium"
                  title={PROPERTY_TEXTS[theorem].says}
                >
                  {PROPERTY_TEXTS[theorem].title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {MODEL_RULE_IDS.map((rule) => (
              <Row key={rule} rule={rule} />
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}
