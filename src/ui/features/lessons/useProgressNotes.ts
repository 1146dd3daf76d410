import { useEffect, useRef } from "react";
import { pageNumberOf, pagesOf } from "../../../lessons/pages";
import { choiceOf } from "../../../lessons/shown";
import { hintsOf } from "../../../store/lessons/hints";
import { noteDone, notePage } from "../../../store/lessons/progress";
import { countOldProgress } from "../../../store/lessons/uncountedProgress";
import { app, useDocument } from "../../kit/app";
import { useSurfaces } from "../../kit/surfaces";

/** Such as a talk, or an embedded frame. */
const isOnOtherScreen = (): boolean => useSurfaces.getState().screen !== null;

/** Keeps what a learner does in a built-in lesson. A link's steps, a presenter's and a shown solution do not count. */
export function useProgressNotes(isSolved: boolean): void {
  const scenario = useDocument((state) => state.scenario);
  const workId = useDocument((state) => state.workId);
  const [id, number, pages] = [scenario.lesson?.id, pageNumberOf(scenario), pagesOf(scenario)];
  const isDone = isSolved || choiceOf(scenario) !== null;
  const place = `${workId} ${number}`;
  const openAt = useRef<string | null>(null);

  useEffect(() => void countOldProgress(app), [workId]);

  useEffect(() => {
    if (id && !isOnOtherScreen()) notePage(app, id, number);
  }, [id, number]);

  useEffect(() => {
    const isOwn = !isOnOtherScreen() && hintsOf(app).getSnapshot().context.shown !== pages[number];
    if (id && isDone && openAt.current === place && isOwn) noteDone(app, id, [number], pages);
    openAt.current = isDone ? null : place;
  }, [id, isDone, place, number, pages]);
}
