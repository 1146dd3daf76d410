import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { isAssignment, openPageOf, pageNumberOf, pagesOf } from "../../../lessons/pages";
import { isAnswerShown } from "../../../lessons/shown";
import { turnPage } from "../../../store/lessons/navigation";
import { app, currentDocument, useDocument } from "../../kit/app";
import { runCommand } from "../../kit/registry";
import { showDialog } from "../../kit/surfaces";
import { useRuleTaskStanding } from "./useRuleTaskStanding";
import { useTask } from "./useTask";

const ChallengeBar = lazy(() => import("./ChallengeBar"));
const AfterLesson = lazy(() => import("./AfterLesson"));
const HandInDialog = lazy(() => import("./HandInDialog"));

function showHandIn(): void {
  app.document.finishTyping();
  showDialog(<HandInDialog />);
}

async function openNextLesson(): Promise<void> {
  const [{ COURSE }, { openLesson }] = await Promise.all([import("../../../lessons/course"), import("./openLesson")]);
  const next = COURSE[COURSE.findIndex(({ id }) => id === currentDocument().scenario.lesson?.id) + 1];
  if (next) openLesson(next);
  else runCommand("challenges");
}

/** Back, how much is left, and onward. It stays in sight while the page scrolls, and its buttons never move. */
export function PageBar({ className }: { readonly className: string }): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const task = useTask();
  const [number, count] = [pageNumberOf(scenario), pagesOf(scenario).length];
  const isLast = number === count - 1;
  const ruleTask = useRuleTaskStanding();
  const isUnanswered = openPageOf(scenario)?.kind === "question" && !isAnswerShown(scenario);
  const isOpen = task ? task.solvedIn === null : ruleTask ? ruleTask !== "yes" : isUnanswered;
  const onward = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) onward.current?.focus({ preventScroll: true });
  }, [number, isOpen]);
  const back = (
    <button type="button" className="btn" disabled={number === 0} onClick={() => turnPage(app, -1)}>
      Back
    </button>
  );
  if (isAssignment(scenario)) {
    return (
      <nav aria-label="Pages of the lesson" className={`flex h-13 items-center gap-3 ${className}`}>
        {back}
        <button type="button" className="btn" disabled={isLast} onClick={() => turnPage(app, 1)}>
          Next
        </button>
        <button type="button" className={`btn ml-auto ${isLast ? "btn-primary" : ""}`} onClick={showHandIn}>
          Hand in…
        </button>
      </nav>
    );
  }
  if (scenario.lesson?.challenge !== undefined) {
    return (
      <nav aria-label="Challenges" className={`flex h-13 items-center justify-between gap-3 ${className}`}>
        <Suspense>
          <ChallengeBar isSolved={!isOpen} />
        </Suspense>
      </nav>
    );
  }
  if (count === 1) return null;
  const ending = scenario.lesson?.id ? (
    <Suspense fallback="…">
      <AfterLesson id={scenario.lesson.id} />
    </Suspense>
  ) : (
    "The end"
  );
  return (
    <nav aria-label="Pages of the lesson" className={`flex h-13 items-center gap-3 ${className}`}>
      {back}
      <div className="@container flex min-w-0 flex-1 flex-col gap-1 text-center text-xs text-muted tabular-nums">
        <span>
          <span className="@max-[7em]:sr-only">Page </span>
          {number + 1} of {count}
        </span>
        <div className="h-1 rounded-full bg-line">
          <div className="h-1 rounded-full bg-ink" style={{ width: `${(100 * (number + 1)) / count}%` }} />
        </div>
      </div>
      <button
        ref={onward}
        type="button"
        className={`btn min-w-18 ${isOpen ? "" : "btn-primary"}`}
        disabled={isLast && !scenario.lesson?.id}
        onClick={isLast ? openNextLesson : () => turnPage(app, 1)}
      >
        {isLast ? ending : isOpen ? "Skip" : "Next"}
      </button>
    </nav>
  );
}
