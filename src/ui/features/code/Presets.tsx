import { type ReactNode, useRef } from "react";
import { namesOf } from "../../../explain/names";
import {
  editsOf,
  isInUse,
  type PresetRule,
  RULE_PRESETS,
  type RulePreset,
  settingIn,
} from "../../../lessons/rulePresets";
import type { Scenario } from "../../../scenario/scenario";
import { currentDocument, useRun } from "../../kit/app";
import { Field, SelectField } from "../../kit/fields";
import { showCode } from "../../kit/showCode";
import { editRules, resetRules } from "./editRules";

function SettingField({ part }: { readonly part: PresetRule }): ReactNode {
  const { setup, params } = useRun();
  // One drag of a slider is one Undo.
  const dragged = useRef<Scenario | null>(null);
  const setting = part.setting?.(params);
  if (!setting) return null;
  const value = settingIn(setup.rules ?? {}, part, params) ?? setting.initial;
  const onChange = (chosen: number): void => {
    editRules({ [part.rule]: part.text(chosen) }, { joinsLast: dragged.current === currentDocument().scenario });
    dragged.current = currentDocument().scenario;
  };
  if (setting.kind === "node") {
    const options = setting.choices.map((id) => [id, namesOf(setup).node(id)] as const);
    return <SelectField label={setting.label} value={value} options={options} onChange={onChange} />;
  }
  return (
    <Field label={`${setting.label}: ${value}`}>
      <input
        type="range"
        className="min-h-6"
        min={1}
        max={setting.choices.length}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
        onPointerDown={() => {
          dragged.current = null;
        }}
      />
    </Field>
  );
}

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
            <SettingField key={part.rule} part={part} />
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
