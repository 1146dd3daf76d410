import { createJSONStorage, persist } from "zustand/middleware";
import { createStore, type StoreApi } from "zustand/vanilla";
import type { ForgivingStorage } from "./environment";

interface Preferences {
  /** Null follows the system. */
  readonly theme: "light" | "dark" | null;
  /** Where the app is published, for links that other people open. Empty means this page's own address. */
  readonly publicBase: string;
}

export type PreferencesStore = StoreApi<Preferences>;

export const createPreferences = (local: ForgivingStorage): PreferencesStore =>
  createStore<Preferences>()(
    persist((): Preferences => ({ theme: null, publicBase: "" }), {
      name: "zenscope.preferences",
      version: 1,
      storage: createJSONStorage(() => local),
    }),
  );
