import { createJSONStorage, persist } from "zustand/middleware";
import { createStore } from "zustand/vanilla";
import type { Page } from "../../lessons/pages";
import { type App, perApp } from "../app";

/** By the id of a built-in lesson. */
export interface Progress {
  /** The page that was open last. */
  readonly pages: Readonly<Record<string, number>>;
  /** The questions that the learner has answered, and the tasks that they have solved, by their page. */
  readonly done: Readonly<Record<string, readonly number[]>>;
  readonly finished: Readonly<Record<string, boolean>>;
}

const NO_PROGRESS: Progress = { pages: {}, done: {}, finished: {} };

export const progressOf = perApp((app) =>
  createStore<Progress>()(
    persist((): Progress => NO_PROGRESS, {
      name: "zenscope.course",
      version: 1,
      storage: createJSONStorage(() => app.environment.local),
    }),
  ),
);

function update(app: App, change: (progress: Progress) => Partial<Progress>): void {
  // Another tab may have got further in another lesson.
  void progressOf(app).persist.rehydrate();
  progressOf(app).setState(change);
}

/** The numbers of the questions and tasks that keep a lesson from being finished. */
export const pagesLeft = (pages: readonly Pick<Page, "kind">[], done: readonly number[] = []): number[] =>
  pages.flatMap(({ kind }, number) => (kind === "narration" || done.includes(number) ? [] : [number]));

export const notePage = (app: App, id: string, page: number): void =>
  update(app, ({ pages }) => ({ pages: { ...pages, [id]: page } }));

export function noteDone(app: App, id: string, page: number, pages: readonly Page[]): void {
  update(app, ({ done, finished }) => {
    const numbers = [...new Set([...(done?.[id] ?? []), page])];
    return {
      done: { ...done, [id]: numbers },
      finished: pagesLeft(pages, numbers).length === 0 ? { ...finished, [id]: true } : finished,
    };
  });
}

/** Gives what it forgot, for `restoreProgress`. */
export function forgetProgress(app: App): Progress {
  void progressOf(app).persist.rehydrate();
  const forgotten = progressOf(app).getState();
  progressOf(app).setState(NO_PROGRESS);
  return forgotten;
}

export const restoreProgress = (app: App, progress: Progress): void => void progressOf(app).setState(progress);
