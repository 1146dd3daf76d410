import { type ReactNode, useMemo, useState } from "react";
import type { ExecutionGoal } from "../../../analysis/periods/executionGoal";
import { quotedRule } from "../../../explain/rules/titles";
import type { Problem } from "../../../lessons/assignment/problems";
import { stepsOfSolution } from "../../../lessons/assignment/solvable";
import { withSolution } from "../../../lessons/assignment/solve";
import { chosenRules, endOf, type PageOf } from "../../../lessons/pages";
import { stepsToGoal } from "../../../lessons/tasks";
import { MODEL_RULE_IDS } from "../../../model/ruleIds";
import { OWN_HYPOTHESES, PROGRESS_THEOREM_IDS } from "../../../properties/progressTheorems";
import { sameSteps } from "../../../scenario/branches";
import { LESSON_LIMITS } from "../../../scenario/format/lessonSchema";
import { sameRulesOff } from "../../../scenario/ruleChanges";
import { counted, listed } from "../../../scenario/text";
import { changePage } from "../../../store/lessons/draft";
import { app, useDocument } from "../../kit/app";
import { NumberField, SelectField, useNodeOptions } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { ProseField } from "../../views/lesson/ProseField";
import { RulesField } from "../../views/lesson/RulesField";
import { FromRun } from "./FromRun";
import { GoalEditor } from "./GoalEditor";
import { LimitsEditor } from "./LimitsEditor";
import { Solvability } from "./Solvability";

function ExecutionFields({ page, goal }: { readonly page: PageOf<"task">; readonly goal: ExecutionGoal }): ReactNode {
  const set = (change: Partial<ExecutionGoal>): void => changePage(app, page, { goal: { ...goal, ...change } });
  const hypotheses = PROGRESS_THEOREM_IDS.filter((id) => id.startsWith(goal.period)).flatMap(
    (id) => OWN_HYPOTHESES[id],
  );
  return (
    <>
      <div className="flex gap-2">
        <SelectField<ExecutionGoal["period"]>
          label="Execution"
          value={goal.period}
          options={[
            ["election", "ElectionExec"],
            ["publication", "PublicationExec"],
          ]}
          onChange={(period) => set({ period, without: undefined })}
        />
        <SelectField<number | undefined>
          label="Of the node"
          value={goal.node}
          options={[[undefined, "Any"], ...useNodeOptions()]}
          onChange={(node) => set({ node })}
        />
      </div>
      <SelectField<ExecutionGoal["without"]>
        label="The student"
        value={goal.without}
        options={[
          [undefined, "completes it"],
          ...[...new Set(hypotheses)].map((id) => [id, `shows what ${id} is for`] as const),
        ]}
        onChange={(without) => set({ without })}
      />
    </>
  );
}

function SwitchOffFields({ page }: { readonly page: PageOf<"task"> }): ReactNode {
  const { switchOff } = page;
  if (!switchOff) return null;
  const set = (change: Partial<typeof switchOff>): void =>
    changePage(app, page, { switchOff: { ...switchOff, ...change } });
  return (
    <>
      <NumberField
        label="Most rules that a student may switch off"
        value={switchOff.atMost}
        min={1}
        max={LESSON_LIMITS.written}
        onChange={(atMost) => set({ atMost })}
      />
      <Disclosure title={switchOff.among ? `Rules to choose from: ${switchOff.among.length}` : "Offer only some rules"}>
        <RulesField
          label="Rule to offer"
          none="All of them"
          value={switchOff.among ?? []}
          offered={MODEL_RULE_IDS}
          most={MODEL_RULE_IDS.length}
          onChange={(among) => set({ among: among.length > 0 ? among : undefined })}
        />
      </Disclosure>
    </>
  );
}

export function TaskFields({ problem }: { readonly problem: Problem<PageOf<"task">> }): ReactNode {
  const { page } = problem;
  const run = useDocument((state) => state.run);
  const [isAsked, setIsAsked] = useState(false);
  const count = stepsToGoal(run, page);
  const solution = run.steps.slice(page.steps.length, page.steps.length + (count ?? 0));
  const chosen = chosenRules(page, run.setup);
  const isKept = sameSteps(solution, page.outcome) && sameRulesOff(endOf(page), run.setup);
  const isSolved = useMemo(() => stepsOfSolution(problem) !== null, [problem]);
  const misses = page.outcome !== undefined && !isSolved;
  const off = page.switchOff?.solution?.map(quotedRule) ?? [];
  const fact = page.outcome
    ? `Its solution ${off.length > 0 ? `switches off ${listed(off)} and ` : ""}has ${counted(page.outcome.length, "step")}${misses ? `, and does not meet this goal${page.limits ? " within the limits" : ""}` : ""}.`
    : count
      ? "The open run meets the goal."
      : "It has no solution yet. To check that there is one, solve it here.";
  return (
    <>
      {page.goal.kind === "execution" ? (
        <ExecutionFields page={page} goal={page.goal} />
      ) : (
        <GoalEditor value={page.goal} onChange={(goal) => changePage(app, page, { goal })} />
      )}
      <SwitchOffFields page={page} />
      <LimitsEditor value={page.limits} onChange={(limits) => changePage(app, page, { limits })} />
      <FromRun
        fact={count === 0 ? "This goal is met before the learner does anything." : fact}
        offer={solution.length > 0 && !isKept && `Keep its ${counted(solution.length, "step")} as the solution`}
        onTake={() => changePage(app, page, withSolution(page, { steps: solution, chosen }))}
      />
      {isAsked || (page.points !== undefined && !isSolved) ? (
        count !== 0 && <Solvability namesRules problem={problem} />
      ) : (
        <button type="button" className="link min-h-6 self-start" onClick={() => setIsAsked(true)}>
          Let the checker solve it
        </button>
      )}
      {misses && (
        <button
          type="button"
          className="link min-h-6 self-start"
          onClick={() =>
            changePage(app, page, {
              outcome: undefined,
              switchOff: page.switchOff && { ...page.switchOff, solution: undefined },
            })
          }
        >
          Remove the solution
        </button>
      )}
      <ProseField
        label="A first hint (optional)"
        value={page.hint}
        onChange={(hint) => changePage(app, page, { hint: hint || undefined })}
      />
    </>
  );
}
