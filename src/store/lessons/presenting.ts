import { isAssignment, openPageOf, withLesson } from "../../lessons/pages";
import { isPredicting, turnTo } from "../../lessons/reading";
import { writeRules } from "../../lessons/ruleTasks";
import { handout, isTeachersCopy } from "../../lessons/sharing";
import { stepsToGoal } from "../../lessons/tasks";
import { sameEdits } from "../../scenario/ruleChanges";
import { isToolAllowed } from "../../scenario/tools";
import type { App } from "../app";
import { playTo } from "../notes";
import { hintsOf } from "./hints";
import { playSolution, revealAnswer, turnPage } from "./navigation";

/** Shows the open task's solution, if that is still to be done, and says whether it was. */
function solveTask(app: App): boolean {
  const { scenario, run } = app.document.getState();
  const page = openPageOf(scenario);
  // Or else Present would give a student what the lesson withholds.
  if (!isToolAllowed(scenario, "hints") && !scenario.lesson?.preview) return false;
  if (page?.kind === "ruleTask" && page.solution) {
    const solved = writeRules(scenario, page, page.solution);
    return !sameEdits(solved.cluster, scenario.cluster) && app.document.edit(() => solved);
  }
  if (page?.kind !== "task" || !page.outcome || stepsToGoal(run, page) !== null) return false;
  // A draft's solution may miss its goal, and must not hold the talk up.
  if (hintsOf(app).getSnapshot().context.shown === page) return false;
  playSolution(app);
  return true;
}

/** The one button of a presenter's remote for going on. `scrollWords` shows more of the page, or gives false. */
export function carryOn(app: App, scrollWords: () => boolean): void {
  const { scenario, cursor } = app.document.getState();
  if (cursor < scenario.steps.length) playTo(app, scenario.steps.length);
  else if (scrollWords()) return;
  else if (isPredicting(scenario) && !isAssignment(scenario)) revealAnswer(app);
  else if (!solveTask(app)) turnPage(app, 1);
}

/**
 * Turning pages rewrites a scenario's branches and clears its undo, so a draft is presented as a copy.
 * Gives the way back to the draft.
 */
export function presentDraft(app: App): () => void {
  app.document.finishTyping();
  const draft = app.document.getState();
  // Marked so, it is shared without its solution, as the draft would be.
  const marks = { preview: true, ...(isTeachersCopy(draft.scenario) && { exercise: true }) };
  const scenario = turnTo(withLesson(handout(draft.scenario, false), marks), draft.scenario.lesson?.page ?? 0);
  app.document.openScenario(scenario, { isBuiltIn: true });
  const { workId } = app.document.getState();
  return () => {
    if (app.document.getState().workId === workId) app.document.showWork(draft);
  };
}
