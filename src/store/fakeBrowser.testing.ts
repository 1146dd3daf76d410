import { expose } from "comlink";
import { SimulatedClock } from "xstate";
import { steadySearcher } from "../search/jobs.testing";
import { type App, createApp } from "./app";
import type { Database, Environment, ForgivingStorage } from "./environment";
import { createLogReader } from "./logs/reading";

const TICK_MS = 20;

export function fakeStorage(items = new Map<string, string>()): ForgivingStorage {
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => Boolean(items.set(key, value)),
    removeItem: (key) => items.delete(key),
    keys: () => [...items.keys()],
  };
}

export const fakeDatabase = <Value>(records: Map<string, Value>): Database<Value> => ({
  get: async (id) => records.get(id),
  values: async () => [...records.values()],
  update: async (id, change) => void records.set(id, change(records.get(id))),
  delete: async (id) => void records.delete(id),
});

interface Entry {
  readonly hash: string;
  readonly state: unknown;
}

export interface FakeTab extends App {
  /** Runs the timers and animation frames of so many milliseconds. */
  wait(milliseconds: number): void;
  back(): void;
  /** Leaves the page without running another timer, and loads it again. */
  reload(): Promise<FakeTab>;
  close(): void;
  readonly workers: ReadonlySet<unknown>;
  readonly downloads: readonly string[];
}

/** A browser profile. Its tabs share `local`, `records` and the date; each has its own history, timers and workers. */
export class FakeBrowser {
  readonly local = fakeStorage();
  readonly records = new Map<string, unknown>();
  now = Date.UTC(2030, 0, 1);
  /** From one animation frame to the next. */
  frameMs = TICK_MS;

  /** A tab whose app is built, but not started. */
  tab(entries: Entry[] = [{ hash: "", state: null }], session = fakeStorage()): FakeTab {
    const [timers, page, workers] = [new SimulatedClock(), new EventTarget(), new Set<unknown>()];
    const downloads: string[] = [];
    const current = (): Entry => entries.at(-1) as Entry;
    const startWorker = (exposed: object) => {
      const { port1, port2 } = new MessageChannel();
      expose(exposed, port2);
      workers.add(port1);
      const terminate = (): void => {
        workers.delete(port1);
        port1.close();
      };
      return Object.assign(port1, { terminate });
    };
    const environment: Environment = {
      local: this.local,
      session,
      openDatabase: <Value>() => fakeDatabase(this.records as Map<string, Value>),
      requestPersistence: () => {},
      isPersistent: async () => false,
      history: {
        get state() {
          return current().state;
        },
        pushState: (state) => void entries.push({ ...current(), state }),
        replaceState: (state, _, hash = current().hash) => void entries.splice(-1, 1, { state, hash: String(hash) }),
      },
      location: {
        get hash() {
          return current().hash;
        },
        get href() {
          return `https://zenscope.test/${current().hash}`;
        },
      },
      page,
      wasReloaded: () => session.keys().length > 0,
      clock: {
        now: () => this.now,
        monotonic: () => timers.now(),
        setTimeout: (callback, milliseconds) => timers.setTimeout(callback, milliseconds),
        clearTimeout: (timer = -1) => timers.clearTimeout(timer),
        requestAnimationFrame: (callback) => timers.setTimeout(() => callback(timers.now()), this.frameMs),
        cancelAnimationFrame: (request) => timers.clearTimeout(request),
      },
      startSearchWorker: () => startWorker(steadySearcher()),
      startLogWorker: () => startWorker(createLogReader()),
      prefersReducedMotion: () => false,
      download: (_, fileName) => void downloads.push(fileName),
    };
    const close = (): void => void page.dispatchEvent(new Event("beforeunload"));
    return {
      ...createApp(environment),
      workers,
      downloads,
      close,
      wait: (milliseconds) => {
        for (let passed = 0; passed < milliseconds; passed += TICK_MS) {
          this.now += TICK_MS;
          timers.increment(TICK_MS);
        }
      },
      back() {
        entries.pop();
        page.dispatchEvent(new Event("popstate"));
      },
      reload: () => {
        close();
        return this.open([...entries], session);
      },
    };
  }

  async open(entries?: Entry[], session?: ForgivingStorage): Promise<FakeTab> {
    const tab = this.tab(entries, session);
    await tab.start();
    return tab;
  }
}
