import { X } from "lucide-react";
import type { ReactNode } from "react";
import { type Condition, conditionsOf, type Goal } from "../../scenario/goals";
import { CONDITION_KINDS, ConditionFields, newCondition } from "../widgets/ConditionFields";
import { SelectField, useNodeOptions } from "../widgets/fields";
import { IconButton } from "../widgets/IconButton";

const MOST_CONDITIONS = 5;

interface Props {
  readonly value: Goal;
  readonly onChange: (goal: Goal) => void;
}

export function GoalEditor({ value, onChange }: Props): ReactNode {
  const conditions = conditionsOf(value);
  const ids = useNodeOptions().map(([id]) => id);
  const setAll = (goals: readonly Condition[]): void =>
    onChange(goals.length === 1 && goals[0] ? goals[0] : { kind: "all", goals });
  return (
    <>
      {conditions.map((condition, at) => (
        <div key={at} className="flex flex-col gap-2">
          <div className="flex items-end gap-1">
            <SelectField
              label={at === 0 ? "Goal" : "And at the same time"}
              value={condition.kind}
              options={CONDITION_KINDS}
              onChange={(kind) => setAll(conditions.with(at, newCondition(kind, ids)))}
            />
            {conditions.length > 1 && (
              <IconButton
                icon={X}
                title={`Remove condition ${at + 1}`}
                onClick={() => setAll(conditions.toSpliced(at, 1))}
              />
            )}
          </div>
          <ConditionFields value={condition} onChange={(changed) => setAll(conditions.with(at, changed))} />
        </div>
      ))}
      {conditions.length < MOST_CONDITIONS && (
        <button
          type="button"
          className="link min-h-6 self-start"
          onClick={() => setAll([...conditions, { kind: "committed" }])}
        >
          Add a condition
        </button>
      )}
    </>
  );
}
