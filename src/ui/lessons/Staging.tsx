import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { openPageOf, pageNumberOf, pagesOf } from "../../lessons/pages";
import { isPredicting } from "../../lessons/reading";
import { flightId } from "../../scenario/run/flights";
import { isDelivery } from "../../scenario/scenario";
import { useDocument } from "../../store/document";
import { noteProgress } from "../../store/lessonProgress";
import { useView } from "../../store/view";
import { closeForm } from "../shell/surfaces";

import { showLesson } from "./Reminder";
import { usePointing } from "./usePointing";
import { useTask } from "./useTask";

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

  useLayoutEffect(() => {
    if (!isAsking || page?.kind !== "question") return;
    useView.setState({ asked: (page.outcome ?? []).filter(isDelivery).map(flightId) });
    return () => useView.setState({ asked: null });
  }, [isAsking, page]);

  // The theme's `lesson:` variant looks for this.
  const size = run.setup.nodes.length > 3 ? "many" : "few";
  useLayoutEffect(() => {
    document.documentElement.dataset.lesson = size;
    return () => document.documentElement.removeAttribute("data-lesson");
  }, [size]);

  return null;
}
