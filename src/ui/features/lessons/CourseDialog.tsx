import { type ReactNode, useEffect } from "react";
import { COURSE } from "../../../lessons/course";
import { forgetProgress, forgottenProgress, restoreProgress } from "../../../store/lessons/progress";
import { countOldProgress } from "../../../store/lessons/uncountedProgress";
import { DAYS_DELETED } from "../../../store/persistence/recent";
import { app } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { Dialog } from "../../kit/Dialog";
import { ListedButton } from "./ListedButton";
import { openLesson, resumedPage } from "./openLesson";
import { useProgress } from "./useProgress";

export default function CourseDialog(): ReactNode {
  const progress = useProgress();
  const { pages, finished } = progress;
  const [forgotten] = forgottenProgress(app, progress);
  useEffect(() => void countOldProgress(app), []);
  const next = COURSE.find(({ id }) => !finished[id]);
  const hasBegun = COURSE.some(({ id }) => pages[id] || finished[id]);
  return (
    <Dialog title="Lessons" isWide>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-muted">
          How computers agree, in {COURSE.length} lessons of about five minutes. You need no background.
        </p>
        {next && (
          <button type="button" className="btn btn-primary" onClick={() => openLesson(next)}>
            {hasBegun ? `Continue with lesson ${COURSE.indexOf(next) + 1}` : "Start the course"}
          </button>
        )}
      </div>
      <ol className="grid gap-2 sm:grid-cols-2">
        {COURSE.map((script, index) => (
          <ListedButton
            key={script.id}
            number={index + 1}
            title={script.title}
            summary={script.summary}
            doneAs={finished[script.id] ? "Finished" : undefined}
            onClick={() => openLesson(script)}
          >
            {resumedPage(script) > 0 && `Continue at page ${resumedPage(script) + 1} of ${script.pages.length}`}
          </ListedButton>
        ))}
      </ol>
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {next ? "After the course, there are puzzles to try." : "You have finished the course."}
        <CommandButton id="challenges" className={next ? "link min-h-6" : "btn btn-primary"} />
      </p>
      {hasBegun && (
        <p className="text-muted">
          Your progress is kept in this browser only.{" "}
          <button type="button" className="link min-h-6" onClick={() => forgetProgress(app)}>
            Forget it
          </button>
        </p>
      )}
      {!hasBegun && forgotten && (
        <p role="status" className="text-muted">
          Your progress is forgotten. It can be restored under Open for {DAYS_DELETED} days.{" "}
          <button type="button" className="link min-h-6" onClick={() => restoreProgress(app, forgotten)}>
            Bring it back
          </button>
        </p>
      )}
    </Dialog>
  );
}
