import { replay } from "../../engine/replay";
import { pagesOf } from "../../lessons/pages";
import { stepsToGoal } from "../../lessons/tasks";
import { branchAlone, branchNames } from "../../scenario/branches";
import { readLink } from "../../scenario/link";
import type { Scenario } from "../../scenario/scenario";
import type { App } from "../app";
import { noteCounted, noteDone, progressOf } from "./progress";

/** The numbers of the questions that a lesson's scenario has answers to, and of the tasks that one of its tries solves. */
function pagesDoneIn(scenario: Scenario): number[] {
  const runs = branchNames(scenario).map((name) => replay(branchAlone(scenario, name)));
  return pagesOf(scenario).flatMap((page, number) => {
    const isAnswered = page.kind === "question" && typeof scenario.lesson?.chosen?.[number] === "number";
    const isSolved = page.kind === "task" && runs.some((run) => stepsToGoal(run, page) !== null);
    return isAnswered || isSolved ? [number] : [];
  });
}

/** Release 1.1.0 kept answers and tries only in a lesson's scenario: in recent work, or in the address. Counts them, once. */
export async function countOldProgress(app: App): Promise<void> {
  if (progressOf(app).getState().uncounted.length === 0) return;
  const open = app.document.getState().scenario;
  // Autosave reports storage that is blocked.
  const saved = await app.persistence.list().catch(() => []);
  const positions = await Promise.all(saved.map(({ fragment }) => readLink(fragment).catch(() => null)));
  const scenarios = [open, ...positions.flatMap((position) => position?.scenario ?? [])];
  for (const id of progressOf(app).getState().uncounted) {
    const ofLesson = scenarios.filter(({ lesson }) => lesson?.id === id);
    for (const scenario of ofLesson) noteDone(app, id, pagesDoneIn(scenario), pagesOf(scenario));
    if (ofLesson.length > 0) noteCounted(app, id);
  }
}
