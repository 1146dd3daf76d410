import type { ReactNode } from "react";
import { type Goal, isCondition } from "../../../analysis/goals";
import { describeGoal } from "../../../explain/goals";
import { namesOf } from "../../../explain/names";
import { idsOf } from "../../../model/nodeSet";
import { isOwnInvariant } from "../../../scenario/format/propertyNames";
import { searchFormOf } from "../../../store/search/form";
import { app, useRun } from "../../kit/app";
import { SelectField } from "../../kit/fields";
import { CONDITION_KINDS, ConditionFields, newCondition } from "../../views/ConditionFields";
import { useSearchForm } from "./useSearchForm";

const setGoal = (goal: Goal | undefined): void => searchFormOf(app).setState({ goal });

export function GoalFields(): ReactNode {
  const goal = useSearchForm((state) => state.goal);
  const asksOwn = useSearchForm((state) => state.properties?.some(isOwnInvariant));
  const { params, setup } = useRun();
  // A broken theorem is the search without a goal. A scenario can still bring that goal, or several at once.
  const kinds = CONDITION_KINDS.filter(([kind]) => kind !== "violated");
  const isBrought = goal !== undefined && (goal.kind === "violated" || !isCondition(goal));
  return (
    <>
      <SelectField<Goal["kind"] | undefined>
        label="Look for a run in which"
        value={goal?.kind}
        options={[
          [undefined, asksOwn ? "A chosen property breaks" : "A theorem breaks"],
          ...kinds,
          ...(isBrought ? [[goal.kind, describeGoal(goal, namesOf(setup))] as const] : []),
        ]}
        onChange={(kind) => {
          const chosen = kinds.find(([other]) => other === kind)?.[0];
          if (chosen || !kind) setGoal(chosen && newCondition(chosen, idsOf(params.nodes)));
        }}
      />
      {goal && !isBrought && isCondition(goal) && <ConditionFields value={goal} onChange={setGoal} />}
    </>
  );
}
