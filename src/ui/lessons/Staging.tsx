import "./staging.css";
import { type ReactNode, useEffect } from "react";
import { openPageOf, pageNumberOf, pagesOf } from "../../lessons/pages";
import { isPredicting } from "../../lessons/reading";
import { useDocument } from "../../store/document";
import { noteProgress } from "../../store/lessonProgress";
import { closeForm, showStage, useSurfaces } from "../shell/surfaces";
import { QuestionStage } from "./QuestionStage";
import { showLesson } from "./Reminder";
import { usePointing } from "./usePointing";
import { useTask } from "./useTask";

const QUESTION_STAGE = <QuestionStage />;

/** What a lesson does to the rest of the screen, whichever panel is in front. */
export default function Staging(): ReactNode {
  const { scenario, run } = useDocument();
  const page = openPageOf(scenario);
  const [id, number, count] = [scenario.lesson?.id, pageNumberOf(scenario), pagesOf(scenario).length];
  const isAsking = isPredicting(scenario);
  const isSolved = (useTask()?.solvedIn ?? null) !== null;
  usePointing(page);

  useEffect(() => {
    if (id) noteProgress(id, number, number === count - 1);
  }, [id, number, count]);

  useEffect(() => {
    showLesson();
    closeForm();
  }, [page]);

  useEffect(() => {
    if (isSolved) showLesson();
  }, [isSolved]);

  useEffect(() => {
    if (!isAsking) return;
    showStage(QUESTION_STAGE);
    return () => {
      if (useSurfaces.getState().stage === QUESTION_STAGE) showStage(null);
    };
  }, [isAsking]);

  return <div hidden data-lesson={run.setup.nodes.length > 3 ? "many" : "few"} data-predicting={isAsking} />;
}
