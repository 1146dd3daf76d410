import type { ReactNode } from "react";
import type { Condition } from "../../analysis/goals";
import { propertyTitle } from "../../explain/properties";
import { CLUSTER_SCOPE, compileCondition } from "../../expressions/cluster";
import { idsOf, type NodeId, setOf } from "../../model/nodeSet";
import { THEOREM_IDS } from "../../properties/catalogue";
import { LIMITS } from "../../scenario/limits";
import { useRun } from "../kit/app";
import { NodeSetField, NumberField, SelectField, TextField, useNodeOptions } from "../kit/fields";
import { ExpressionEditor } from "./expression/ExpressionEditor";

export const CONDITION_KINDS: readonly (readonly [Condition["kind"], string])[] = [
  ["leads", "A node leads"],
  ["leaders", "Several nodes lead at once"],
  ["inTerm", "A node reaches a term"],
  ["accepted", "A node accepts a value"],
  ["committed", "A value is committed"],
  ["voters", "These voters are committed"],
  ["lost", "A committed value is lost"],
  ["violated", "A theorem or invariant is broken"],
  ["where", "An expression is true"],
];

export function newCondition(kind: Condition["kind"], ids: readonly NodeId[]): Condition {
  if (kind === "leaders") return { kind, count: 2 };
  if (kind === "where") return { kind, holds: "nodes.some(n => n.electionWon)" };
  if (kind === "inTerm") return { kind, term: 2 };
  if (kind === "leads" || kind === "accepted") return { kind, node: ids.at(-1) };
  return kind === "voters" ? { kind, voters: ids.slice(0, Math.max(1, ids.length - 1)) } : { kind };
}

interface Props {
  readonly value: Condition;
  readonly onChange: (value: Condition) => void;
}

export function ConditionFields({ value: condition, onChange }: Props): ReactNode {
  const nodes = useNodeOptions();
  const { invariants = [] } = useRun().params;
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
          isConfiguration
          value={setOf(condition.voters)}
          onChange={(voters) => voters && set({ voters: idsOf(voters) })}
        />
      )}
      {kind === "where" && (
        <div className="min-w-0 flex-1">
          <ExpressionEditor
            label="Expression"
            value={condition.holds}
            scope={CLUSTER_SCOPE}
            compile={compileCondition}
            draftKey="goal"
            onChange={(holds) => set({ holds })}
          />
        </div>
      )}
      {kind === "violated" && (
        <SelectField
          label={invariants.length > 0 ? "Theorem or invariant" : "Theorem"}
          value={condition.property}
          options={[
            [undefined, "Any theorem"],
            ...[...THEOREM_IDS, ...invariants.map(({ name }) => name)].map((id) => [id, propertyTitle(id)] as const),
          ]}
          onChange={(property) => set({ property })}
        />
      )}
    </div>
  );
}
