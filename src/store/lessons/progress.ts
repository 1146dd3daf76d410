import { createJSONStorage, persist } from "zustand/middleware";
import { createStore } from "zustand/vanilla";
import type { Page } from "../../lessons/pages";
import { type App, perApp } from "../app";
import { hasExpired } from "../persistence/recent";

/** By the id of a built-in lesson. */
export interface Progress {
  /** The page that was open last. */
  readonly pages: Readonly<Record<string, number>>;
  /** The questions that the learner has answered, and the tasks that they have solved, by their page. */
  readonly done: Readonly<Record<string, readonly number[]>>;
  readonly finished: Readonly<Record<string, boolean>>;
  /** The lessons begun in 1.1.0, which stored no `done`, until `countOldProgress` has looked at their saved runs. */
  readonly uncounted: readonly string[];
}

export interface ForgottenProgress {
  readonly deletedAt: number;
  readonly progress: Progress;
}

interface StoredProgress extends Progress {
  readonly forgotten: readonly ForgottenProgress[];
}

const NO_PROGRESS: Progress = { pages: {}, done: {}, finished: {}, uncounted: [] };

const union = <Item>(a: readonly Item[] = [], b: readonly Item[] = []): Item[] => [...new Set([...a, ...b])];

function merge(stored: unknown, current: StoredProgress): StoredProgress {
  const progress = stored as Partial<StoredProgress> | undefined;
  const isFromEarlierRelease = progress?.pages && !progress.done;
  return { ...current, ...progress, ...(isFromEarlierRelease && { uncounted: Object.keys(progress.pages) }) };
}

export const progressOf = perApp((app) =>
  createStore<StoredProgress>()(
    persist((): StoredProgress => ({ ...NO_PROGRESS, forgotten: [] }), {
      name: "zenscope.course",
      version: 1,
      merge,
      storage: createJSONStorage(() => app.environment.local),
    }),
  ),
);

function update(app: App, change: (progress: StoredProgress) => Partial<StoredProgress>): void {
  // Another tab may have got further in another lesson.
  void progressOf(app).persist.rehydrate();
  progressOf(app).setState((stored) => {
    const forgotten = forgottenProgress(app, stored);
    return { forgotten, ...change({ ...stored, forgotten }) };
  });
}

/** The numbers of the questions and tasks that keep a lesson from being finished. */
export const pagesLeft = (pages: readonly Pick<Page, "kind">[], done: readonly number[] = []): number[] =>
  pages.flatMap(({ kind }, number) => (kind === "narration" || done.includes(number) ? [] : [number]));

export const notePage = (app: App, id: string, page: number): void =>
  update(app, ({ pages }) => ({ pages: { ...pages, [id]: page } }));

export const noteCounted = (app: App, id: string): void =>
  update(app, ({ uncounted }) => ({ uncounted: uncounted.filter((other) => other !== id) }));

export function noteDone(app: App, id: string, added: readonly number[], pages: readonly Page[]): void {
  update(app, ({ done, finished }) => {
    const numbers = union(done[id], added);
    return {
      done: { ...done, [id]: numbers },
      finished: pagesLeft(pages, numbers).length === 0 ? { ...finished, [id]: true } : finished,
    };
  });
}

/** Progress that can still be restored, newest first. */
export const forgottenProgress = (app: App, { forgotten }: StoredProgress): ForgottenProgress[] =>
  forgotten.filter(({ deletedAt }) => !hasExpired(deletedAt, app.environment.clock.now()));

export function forgetProgress(app: App): void {
  update(app, ({ forgotten, ...progress }) => ({
    ...NO_PROGRESS,
    forgotten: [{ deletedAt: app.environment.clock.now(), progress }, ...forgotten],
  }));
}

const without = (forgotten: readonly ForgottenProgress[], one: ForgottenProgress): ForgottenProgress[] =>
  forgotten.filter(({ deletedAt }) => deletedAt !== one.deletedAt);

export const eraseProgress = (app: App, erased: ForgottenProgress): void =>
  update(app, ({ forgotten }) => ({ forgotten: without(forgotten, erased) }));

/** Adds it to what the learner has done since. */
export function restoreProgress(app: App, restored: ForgottenProgress): void {
  const { progress } = restored;
  update(app, ({ pages, done, finished, uncounted, forgotten }) => {
    const ids = Object.keys({ ...progress.done, ...done });
    return {
      // A lesson that was only opened since is at page 0, which is no place to continue from.
      pages: { ...progress.pages, ...Object.fromEntries(Object.entries(pages).filter(([, page]) => page > 0)) },
      done: Object.fromEntries(ids.map((id) => [id, union(progress.done[id], done[id])])),
      finished: { ...progress.finished, ...finished },
      uncounted: union(progress.uncounted, uncounted),
      forgotten: without(forgotten, restored),
    };
  });
}
