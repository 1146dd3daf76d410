import { type ReactNode, useRef } from "react";
import { namesOf } from "../../explain/names";
import { type PresetRule, settingIn } from "../../lessons/rulePresets";
import type { Scenario } from "../../scenario/scenario";
import { currentDocument, useRun } from "../kit/app";
import { Field, SelectField } from "../kit/fields";

interface Props {
  readonly part: PresetRule;
  /** Gets the rule's new text, and the options for its edit. */
  readonly onChange: (text: string, options: { readonly joinsLast: boolean }) => void;
}

/** The number that a preset's rule is written with. */
export function SettingField({ part, onChange }: Props): ReactNode {
  const { setup, params } = useRun();
  // One drag of a slider is one Undo.
  const dragged = useRef<Scenario | null>(null);
  const setting = part.setting?.(params);
  if (!setting) return null;
  const value = settingIn(setup.rules ?? {}, part, params) ?? setting.initial;
  const choose = (chosen: number): void => {
    onChange(part.text(chosen), { joinsLast: dragged.current === currentDocument().scenario });
    dragged.current = currentDocument().scenario;
  };
  if (setting.kind === "node") {
    const options = setting.choices.map((id) => [id, namesOf(setup).node(id)] as const);
    return <SelectField label={setting.label} value={value} options={options} onChange={choose} />;
  }
  return (
    <Field label={`${setting.label}: ${value}`}>
      <input
        type="range"
        className="min-h-6"
        min={1}
        max={setting.choices.length}
        value={value}
        onChange={({ target }) => choose(target.valueAsNumber)}
        onPointerDown={() => {
          dragged.current = null;
        }}
      />
    </Field>
  );
}
