import { Check } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { problemsOf } from "../../../lessons/assignment/problems";
import { standingOn } from "../../../lessons/assignment/standing";
import { pageNumberOf } from "../../../lessons/pages";
import { holdsAttempt } from "../../../lessons/sharing";
import { type EarlierWork, earlierWorkOn } from "../../../store/lessons/earlierWork";
import { turnPage } from "../../../store/lessons/navigation";
import { app, reportError, useDocument } from "../../kit/app";
import { StudentField } from "./StudentField";
import { useTask } from "./useTask";

function Resume(): ReactNode {
  const workId = useDocument((state) => state.workId);
  const [earlier, setEarlier] = useState<EarlierWork | null>(null);
  const isBlank = useDocument(({ scenario }) => earlier !== null && !holdsAttempt(scenario));
  useEffect(() => {
    // Autosave reports storage that is blocked.
    earlierWorkOn(app).then(setEarlier, () => {});
  }, [workId]);
  if (!earlier || !isBlank) return null;
  return (
    <p role="status" className="callout flex flex-wrap items-center justify-between gap-2 text-sm">
      This browser has earlier work on this assignment.
      <button
        type="button"
        className="btn btn-primary"
        onClick={() => app.persistence.reopen(earlier.id).catch(reportError)}
      >
        {earlier.student ? `Continue as ${earlier.student}` : "Continue it"}
      </button>
    </p>
  );
}

/** Above a problem: the way to the others, and the student's name until it is given. */
export default function AssignmentHeader(): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const workId = useDocument((state) => state.workId);
  const open = pageNumberOf(scenario);
  const ending = useTask()?.ending?.type;
  const { chosen, written, explained, student } = scenario.lesson ?? {};
  // Not on every step, since that would replay each problem.
  const states = useMemo(
    () => problemsOf(scenario).map((problem) => standingOn(scenario, problem).state),
    [workId, open, ending, chosen, written, Boolean(explained?.[open])],
  );
  const asksName = useMemo(() => !student && open === 0, [workId, open]);
  return (
    <>
      <Resume />
      {asksName && <StudentField />}
      <nav aria-label="Problems" className="flex flex-wrap gap-1 text-sm">
        {states.map((state, number) => {
          const isDone = state === "solved" || state === "answered";
          return (
            <button
              key={number}
              type="button"
              className="btn btn-small min-w-9 gap-1 px-2"
              aria-label={`Problem ${number + 1}${isDone ? `, ${state}` : ""}`}
              aria-pressed={number === open}
              onClick={() => number !== open && turnPage(app, number - open)}
            >
              {number + 1}
              {state === "solved" && <Check size={13} />}
              {state === "answered" && <span className="size-1.5 rounded-full bg-current" />}
            </button>
          );
        })}
      </nav>
    </>
  );
}
