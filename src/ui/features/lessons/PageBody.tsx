import { lazy, type ReactNode, Suspense } from "react";
import { type Page, pageNumberOf, pagesOf } from "../../../lessons/pages";
import { hasLeftPage } from "../../../lessons/reading";
import { counted } from "../../../scenario/text";
import { restartPage } from "../../../store/lessons/navigation";
import { app, currentDocument, openScenario, useDocument } from "../../kit/app";
import { useSurfaces } from "../../kit/surfaces";
import { Prose } from "../../views/lesson/Prose";
import { LazyRuleTask } from "./LazyRuleTask";
import { PagesLeft } from "./PagesLeft";
import { Question } from "./Question";
import { Task } from "./Task";

const AssignmentHeader = lazy(() => import("./AssignmentHeader"));
const ChallengeHeader = lazy(() => import("./ChallengeHeader"));
const ChallengeResult = lazy(() => import("./ChallengeResult"));
const Explanation = lazy(() => import("./Explanation"));

const LEADS = {
  narration: "",
  question: "Predict",
  task: "Your turn",
  ruleTask: "Your turn",
  explain: "Explain",
} as const;

/** The run becomes work of its own, with every tool. The browser's Back returns to the lesson. */
function leaveLesson(): void {
  const { scenario, cursor } = currentDocument();
  const { lesson: _, ...run } = scenario;
  openScenario({ scenario: run, cursor }, { isBuiltIn: true });
}

interface Props {
  readonly page: Page;
  /** For the page's own text, which leads. */
  readonly textClassName?: string;
}

/** The open page's words, and its question or task. */
export function PageBody({ page, textClassName = "" }: Props): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const isPresenting = useSurfaces((state) => state.isPresenting);
  const isLearnersEnd = page === pagesOf(scenario).at(-1) && !isPresenting;
  const number = pageNumberOf(scenario);
  const isChallenge = scenario.lesson?.challenge !== undefined;
  const lead =
    page.points === undefined ? LEADS[page.kind] : `Problem ${number + 1} · ${counted(page.points, "point")}`;
  return (
    <>
      <Suspense>{page.points !== undefined && !isPresenting && <AssignmentHeader />}</Suspense>
      <Suspense>{isChallenge && <ChallengeHeader />}</Suspense>
      {hasLeftPage(scenario) && (
        <p className="rounded-xl bg-hover px-3 py-2 text-sm">
          You are trying something of your own, which is kept as a branch.{" "}
          <button type="button" className="link min-h-6" onClick={() => restartPage(app)}>
            Return to the {isChallenge ? "challenge" : page.points === undefined ? "lesson" : "problem"}
          </button>
        </p>
      )}
      <div data-page aria-live="polite" className={`flex flex-col gap-[0.65em] ${textClassName}`}>
        {lead && !isChallenge && <h2 className="heading -mb-1.5">{lead}</h2>}
        {number === 0 && !scenario.lesson?.id && scenario.lesson?.summary && <Prose text={scenario.lesson.summary} />}
        <Prose text={page.text} />
      </div>
      {page.kind === "question" && <Question key={number} page={page} />}
      <Suspense>{page.kind === "explain" && <Explanation key={number} number={number} />}</Suspense>
      {page.kind === "task" && <Task key={number} page={page} />}
      {page.kind === "ruleTask" && <LazyRuleTask key={number} page={page} />}
      <Suspense>{isChallenge && <ChallengeResult />}</Suspense>
      {isLearnersEnd && scenario.lesson?.id && <PagesLeft id={scenario.lesson.id} pages={pagesOf(scenario)} />}
      {isLearnersEnd && !scenario.lesson?.exercise && !isChallenge && (
        <button type="button" className="link min-h-6 self-start text-sm text-muted" onClick={leaveLesson}>
          Explore this run on your own
        </button>
      )}
    </>
  );
}
