import { X } from "lucide-react";
import type { ReactNode } from "react";
import { PROPERTY_TEXTS } from "../../explain/properties";
import { idsOf, type NodeId, setOf } from "../../model/nodeSet";
import { THEOREM_IDS } from "../../properties/catalogue";
import { type Condition, conditionsOf, type Goal } from "../../scenario/goals";
import { LIMITS } from "../../scenario/limits";
import { NodeSetField, NumberField, SelectField, TextField, useNodeOptions } from "../widgets/fields";

const MOST_CONDITIONS = 5;

const KINDS: readonly (readonly [Condition["kind"], string])[] = [
  ["leads", "A node leads"],
  ["leaders", "Several nodes lead at once"],
  ["inTerm", "A node reaches a term"],
  ["accepted", "A node accepts a value"],
  ["committed", "A value is committed"],
  ["voters", "These voters are committed"],
  ["lost", "A committed value is lost"],
  ["violated", "A theorem is broken"],
];

function blank(kind: Condition["kind"], ids: readonly NodeId[]): Condition {
  if (kind === "leaders") return { kind, count: 2 };
  if (kind === "inTerm") return { kind, term: 2 };
  return kind === "voters" ? { kind, voters: ids.slice(0, 1) } : { kind };
}

interface Props<Value> {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

function ConditionFields({ value: condition, onChange }: Props<Condition>): ReactNode {
  const nodes = useNodeOptions();
  const { kind } = condition;
  const set = (change: object): void => onChange({ ...condition, ...change });
  return (
    <div className="flex gap-2">
      {(kind === "leads" || kind === "inTerm" || kind === "accepted") && (
        <SelectField
          label="Node"
          value={condition.node}
          options={[[undefined, "Any"], ...nodes]}
          onChange={(node) => set({ node })}
        />
      )}
      {kind === "leads" && (
        <NumberField
          label="Term (0 for any)"
          value={condition.term ?? 0}
          onChange={(term) => set({ term: term || undefined })}
        />
      )}
      {kind === "inTerm" && (
        <NumberField label="Term" value={condition.term} min={1} onChange={(term) => set({ term })} />
      )}
      {kind === "leaders" && (
        <NumberField
          label="How many"
          value={condition.count}
          min={1}
          max={LIMITS.nodes}
          onChange={(count) => set({ count })}
        />
      )}
      {(kind === "accepted" || kind === "committed" || kind === "lost") && (
        <TextField
          label="Value (empty for any)"
          value={condition.value ?? ""}
          maxLength={LIMITS.valueLength}
          onChange={(value) => set({ value: value || undefined })}
        />
      )}
      {kind === "voters" && (
        <NodeSetField
          label="Voters"
          value={setOf(condition.voters)}
          onChange={(voters) => voters && set({ voters: idsOf(voters) })}
        />
      )}
      {kind === "violated" && (
        <SelectField
          label="Theorem"
          value={condition.property}
          options={[[undefined, "Any"], ...THEOREM_IDS.map((id) => [id, PROPERTY_TEXTS[id].title] as const)]}
          onChange={(property) => set({ property })}
        />
      )}
    </div>
  );
}

export function GoalEditor({ value, onChange }: Props<Goal>): ReactNode {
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
              options={KINDS}
              onChange={(kind) => setAll(conditions.with(at, blank(kind, ids)))}
            />
            {conditions.length > 1 && (
              <button
                type="button"
                className="btn btn-quiet btn-icon"
                aria-label={`Remove condition ${at + 1}`}
                onClick={() => setAll(conditions.toSpliced(at, 1))}
              >
                <X size={14} />
              </button>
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
