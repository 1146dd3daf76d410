import { isAssignment } from "../../lessons/pages";
import { handout, holdsAttempt, isTeachersCopy } from "../../lessons/sharing";
import { sameScenario } from "../../scenario/sameScenario";
import type { App } from "../app";

export interface EarlierWork {
  readonly id: string;
  readonly student?: string;
}

/** A student who comes back by the teacher's link gets a blank copy. This finds the one that they worked on. */
export async function earlierWorkOn({ document, persistence }: App): Promise<EarlierWork | null> {
  const { scenario } = document.getState();
  if (holdsAttempt(scenario) || isTeachersCopy(scenario)) return null;
  const given = handout(scenario);
  let student: string | undefined;
  // Listing saves the last changes first.
  await persistence.list();
  const id = await persistence.recent.find(scenario.title, (kept, { deletedAt }) => {
    student = kept.lesson?.student;
    const isOwn = !deletedAt && isAssignment(kept) && holdsAttempt(kept) && !isTeachersCopy(kept);
    return isOwn && sameScenario(handout(kept), given);
  });
  return id ? { id, student } : null;
}
