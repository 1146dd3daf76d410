import type { ReactNode } from "react";
import { describeGoal } from "../../explain/goals";
import { namesOf } from "../../explain/names";
import { idsOf, type NodeId, setOf } from "../../model/nodeSet";
import { SEARCH_LIMITS } from "../../scenario/format/searchSchema";
import type { Goal } from "../../scenario/goals";
import { LIMITS } from "../../scenario/limits";
import { useRun } from "../../store/document";
import { useSearchForm } from "../../store/searchForm";
import { NodeSetField, NumberField, SelectField, TextField, useNodeOptions } from "../widgets/fields";

const setGoal = (goal: Goal | undefined): void => useSearchForm.setState({ goal });

function offeredGoals(ids: readonly NodeId[]): (readonly [Goal, string])[] {
  const node = ids.at(-1);
  return [
    [{ kind: "leads", node }, "A node leads"],
    [{ kind: "leaders", count: 2 }, "Several leaders at once, in different terms"],
    [{ kind: "inTerm", node, term: 2 }, "A node reaches a term"],
    [{ kind: "accepted", node }, "A node accepts a value"],
    [{ kind: "committed" }, "A value is committed"],
    [{ kind: "voters", voters: ids.slice(0, Math.max(1, ids.length - 1)) }, "The voters change"],
    [{ kind: "lost" }, "A committed value is lost"],
  ];
}

function Parameters({ goal }: { readonly goal: Goal }): ReactNode {
  const nodes = useNodeOptions();
  const { kind } = goal;
  return (
    <div className="flex gap-2 empty:hidden">
      {(kind === "leads" || kind === "inTerm" || kind === "accepted") && (
        <SelectField
          label="Node"
          value={goal.node}
          options={[[undefined, "Any"], ...nodes]}
          onChange={(node) => setGoal({ ...goal, node })}
        />
      )}
      {kind === "inTerm" && (
        <NumberField
          label="Term"
          value={goal.term}
          min={1}
          max={SEARCH_LIMITS.maxTerm}
          onChange={(term) => setGoal({ ...goal, term })}
        />
      )}
      {kind === "leaders" && (
        <NumberField
          label="Leaders"
          value={goal.count}
          min={1}
          max={LIMITS.nodes}
          onChange={(count) => setGoal({ ...goal, count })}
        />
      )}
      {(kind === "accepted" || kind === "committed" || kind === "lost") && (
        <TextField
          label="Value (empty for any)"
          value={goal.value ?? ""}
          maxLength={LIMITS.valueLength}
          onChange={(value) => setGoal({ ...goal, value: value || undefined })}
        />
      )}
      {kind === "voters" && (
        <NodeSetField
          label="To"
          value={setOf(goal.voters)}
          onChange={(voters) => voters && setGoal({ ...goal, voters: idsOf(voters) })}
        />
      )}
    </div>
  );
}

export function GoalFields(): ReactNode {
  const goal = useSearchForm((state) => state.goal);
  const { params, setup } = useRun();
  const offered = offeredGoals(idsOf(params.nodes));
  // A scenario can bring a goal that these fields cannot make.
  const goals =
    goal && !offered.some(([{ kind }]) => kind === goal.kind)
      ? [...offered, [goal, describeGoal(goal, namesOf(setup))] as const]
      : offered;
  return (
    <>
      <SelectField
        label="Look for a run in which"
        value={goal?.kind}
        options={[[undefined, "A theorem breaks"], ...goals.map(([{ kind }, title]) => [kind, title] as const)]}
        onChange={(chosen) => setGoal(goals.find(([{ kind }]) => kind === chosen)?.[0])}
      />
      {goal && <Parameters goal={goal} />}
    </>
  );
}
