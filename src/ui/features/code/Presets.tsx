import type { ReactNode } from "react";
import { editsOf, isInUse, RULE_PRESETS, type RulePreset } from "../../../lessons/rulePresets";
import { useRun } from "../../kit/app";
import { showCode } from "../../kit/showCode";
import { SettingField } from "../../views/SettingField";
import { editRules, resetRules } from "./editRules";

function Preset({ preset }: { readonly preset: RulePreset }): ReactNode {
  const { setup, params } = useRun();
  const { id, title, description, question, rules } = preset;
  const isUsed = isInUse(preset, setup.rules ?? {}, params);
  const ids = rules.map(({ rule }) => rule);
  return (
    <li data-preset={id} className={`flex flex-col gap-1.5 rounded-xl border p-3 ${isUsed ? "bg-off-soft" : ""}`}>
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-semibold">{title}</h3>
        <button
          type="button"
          className="btn btn-small"
          onClick={() => (isUsed ? resetRules(ids) : editRules(editsOf(preset, params)))}
        >
          {isUsed ? "Reset" : "Try it"}
        </button>
      </div>
      <p className="text-note/snug text-muted">{description}</p>
      {isUsed && (
        <div className="flex items-end gap-4 empty:hidden">
          {rules.map((part) => (
            <SettingField
              key={part.rule}
              part={part}
              onChange={(text, options) => editRules({ [part.rule]: text }, options)}
            />
          ))}
        </div>
      )}
      <p className="text-note/snug italic">{question}</p>
      {isUsed && (
        <button type="button" className="link min-h-6 self-start text-note" onClick={() => showCode(ids[0])}>
          See it in the code
        </button>
      )}
    </li>
  );
}

export function Presets(): ReactNode {
  return (
    <ul aria-label="Presets" className="flex flex-col gap-2">
      {RULE_PRESETS.map((preset) => (
        <Preset key={preset.id} preset={preset} />
      ))}
    </ul>
  );
}
