import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { Page } from "../lessons/pages";
import { forgivingStorage } from "./storage";

/** By the id of a built-in lesson. */
export interface Progress {
  /** The page that was open last. */
  readonly pages: Readonly<Record<string, number>>;
  /** The questions that the learner has answered, and the tasks that they have solved, by their page. */
  readonly done: Readonly<Record<string, readonly number[]>>;
  readonly finished: Readonly<Record<string, boolean>>;
}

const NO_PROGRESS: Progress = { pages: {}, done: {}, finished: {} };

export const useProgress = create<Progress>()(
  persist((): Progress => NO_PROGRESS, {
    name: "zenscope.course",
    version: 1,
    storage: createJSONStorage(() => forgivingStorage("localStorage")),
  }),
);

function update(change: (progress: Progress) => Partial<Progress>): void {
  // Another tab may have got further in another lesson.
  void useProgress.persist.rehydrate();
  useProgress.setState(change);
}

/** The numbers of the questions and tasks that keep a lesson from being finished. */
export const pagesLeft = (pages: readonly Pick<Page, "kind">[], done: readonly number[] = []): number[] =>
  pages.flatMap(({ kind }, number) => (kind === "narration" || done.includes(number) ? [] : [number]));

export const notePage = (id: string, page: number): void =>
  update(({ pages }) => ({ pages: { ...pages, [id]: page } }));

export function noteDone(id: string, page: number, pages: readonly Page[]): void {
  update(({ done, finished }) => {
    const numbers = [...new Set([...(done?.[id] ?? []), page])];
    return {
      done: { ...done, [id]: numbers },
      finished: pagesLeft(pages, numbers).length === 0 ? { ...finished, [id]: true } : finished,
    };
  });
}

/** Gives what it forgot, for `restoreProgress`. */
export function forgetProgress(): Progress {
  void useProgress.persist.rehydrate();
  const forgotten = useProgress.getState();
  useProgress.setState(NO_PROGRESS);
  return forgotten;
}

export const restoreProgress = (progress: Progress): void => void useProgress.setState(progress);
