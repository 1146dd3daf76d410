import { buildLesson, type LessonScript } from "../../../lessons/course/script";
import { pagesLeft, progressOf } from "../../../store/lessons/progress";
import { resumeLesson } from "../../../store/lessons/resume";
import { app, reportError } from "../../kit/app";
import { closeDialog } from "../../kit/surfaces";

/** The page at which a lesson was left. After its last, that is the first question or task still to do, if any. */
export function resumedPage({ id, pages }: LessonScript): number {
  const progress = progressOf(app).getState();
  const page = progress.pages[id] ?? 0;
  if (pages[page] && pages[page + 1]) return page;
  return progress.finished[id] ? 0 : (pagesLeft(pages, progress.done[id])[0] ?? 0);
}

export function openLesson(script: LessonScript): void {
  resumeLesson(app, buildLesson(script), resumedPage(script)).then(closeDialog, reportError);
}
