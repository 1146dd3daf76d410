import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { forgivingStorage } from "./storage";

/** By the id of a built-in lesson. */
interface Progress {
  /** The page that was open last. */
  readonly pages: Readonly<Record<string, number>>;
  readonly finished: Readonly<Record<string, boolean>>;
}

export const useProgress = create<Progress>()(
  persist((): Progress => ({ pages: {}, finished: {} }), {
    name: "zenscope.course",
    version: 1,
    storage: createJSONStorage(() => forgivingStorage("localStorage")),
  }),
);

export function noteProgress(id: string, page: number, isLast: boolean): void {
  // Another tab may have got further in another lesson.
  void useProgress.persist.rehydrate();
  useProgress.setState(({ pages, finished }) => ({
    pages: { ...pages, [id]: page },
    finished: isLast ? { ...finished, [id]: true } : finished,
  }));
}

export const forgetProgress = (): void => void useProgress.setState({ pages: {}, finished: {} });
