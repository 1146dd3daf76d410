import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { forgivingStorage } from "./storage";

interface Preferences {
  /** Null follows the system. */
  readonly theme: "light" | "dark" | null;
  /** Where the app is published, for links that other people open. Empty means this page's own address. */
  readonly publicBase: string;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: null, publicBase: "" }), {
    name: "zenscope.preferences",
    version: 1,
    storage: createJSONStorage(() => forgivingStorage("localStorage")),
  }),
);

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
