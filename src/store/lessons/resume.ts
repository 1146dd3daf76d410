import { pageNumberOf, pagesOf, storedPages } from "../../lessons/pages";
import { turnTo } from "../../lessons/reading";
import { sameScenario } from "../../scenario/sameScenario";
import type { Scenario } from "../../scenario/scenario";
import type { App } from "../app";
import { turnPage } from "./navigation";

/** The learner's latest copy of a lesson. One from a release with other pages is no longer that lesson. */
async function keptCopyOf({ persistence }: App, lesson: Scenario): Promise<string | null> {
  const pagesAlone = (scenario: Scenario): Scenario => ({
    ...lesson,
    lesson: { pages: storedPages(pagesOf(scenario)) },
  });
  // Listing saves the last changes first.
  await persistence.list();
  return persistence.recent.find(
    lesson.title,
    (kept, { deletedAt }) =>
      !deletedAt && kept.lesson?.id === lesson.lesson?.id && sameScenario(pagesAlone(kept), pagesAlone(lesson)),
  );
}

/** Opens a built-in lesson at a page. Past the first, it has the learner's answers and tries. */
export async function resumeLesson(app: App, lesson: Scenario, page: number): Promise<void> {
  // Autosave reports storage that is blocked.
  const keptId = page > 0 && (await keptCopyOf(app, lesson).catch(() => null));
  if (!keptId) {
    app.document.openScenario(turnTo(lesson, page), { isBuiltIn: true });
    return;
  }
  await app.persistence.reopen(keptId);
  const distance = page - pageNumberOf(app.document.getState().scenario);
  if (distance !== 0) turnPage(app, distance);
}
