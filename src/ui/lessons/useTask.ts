import { useMemo } from "react";
import { namesOf } from "../../explain/names";
import { taskGoal } from "../../explain/tasks";
import { openPageOf } from "../../lessons/pages";
import { stepsToGoal } from "../../lessons/tasks";
import { useDocument, useRun } from "../../store/document";

/** The open page's goal in words, and the steps in which the run up to the cursor has met it. Null without a task. */
export function useTask(): { readonly goal: string; readonly solvedIn: number | null } | null {
  const page = useDocument(({ scenario }) => openPageOf(scenario));
  const cursor = useDocument((state) => state.cursor);
  const run = useRun();
  const count = useMemo(() => (page?.kind === "task" ? stepsToGoal(run, page) : null), [run, page]);
  if (page?.kind !== "task") return null;
  const isReached = count !== null && page.steps.length + count <= cursor;
  return { goal: taskGoal(page.goal, namesOf(run.setup)), solvedIn: isReached ? count : null };
}
