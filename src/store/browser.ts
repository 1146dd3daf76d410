import { createStore, del, get, update, values } from "idb-keyval";
import { createKeeping } from "./keeping";
import { createRecentWork, type KeptWork } from "./recent";
import { type Database, forgivingStorage } from "./storage";

const store = createStore("zenscope", "work");

// Async, since blocked storage throws at once.
const database: Database<KeptWork> = {
  get: async (id) => get(id, store),
  values: async () => values(store),
  update: async (id, change) => update(id, change, store),
  delete: async (id) => del(id, store),
};

const session = forgivingStorage("sessionStorage");

// Pages served over plain HTTP have no `navigator.storage`.
const persist = (): void => void navigator.storage?.persist().catch(() => false);
export const isPersistent = async (): Promise<boolean> => navigator.storage?.persisted().catch(() => false) ?? false;

const wasReloaded = (): boolean =>
  (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.type === "reload";

/** Keeping, on the real browser. It does nothing until it is started. */
export const keeping = createKeeping(
  {
    recent: createRecentWork(database, session),
    local: forgivingStorage("localStorage"),
    session,
    history,
    persist,
    wasReloaded,
  },
  window,
);
