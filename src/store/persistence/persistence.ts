import type { Core } from "../core";
import type { DocumentState } from "../document";
import { createAddressBar } from "./address";
import { createAutosave } from "./autosave";
import { createRecentWork, type RecentWork, type SavedWork } from "./recent";
import { recoverUnsaved } from "./unsaved";

/** A reload that crosses a write of the address loses the history's entry and loads the old address, so the tab has a copy. */
const ENTRY_KEY = "zenscope.entry";

/** Saves the open work to the address bar, the browser's history and recent work, and opens it from there. */
export interface Persistence {
  readonly recent: RecentWork;
  /** Opens the address. With `isReadOnly` neither it nor recent work is ever written. */
  start(isReadOnly: boolean): Promise<void>;
  /** Recent work, with this tab's and every closed tab's last change. */
  list(): Promise<SavedWork[]>;
  reopen(keptId: string): Promise<void>;
}

export function createPersistence(app: Core): Persistence {
  const { local, session, history, location, page, clock, openDatabase, wasReloaded } = app.environment;
  const recent = createRecentWork(openDatabase<SavedWork>(), session, clock.now);
  const autosave = createAutosave(app, recent);
  const address = createAddressBar(app, recent, autosave);
  const save = (now: DocumentState, before: DocumentState): void => {
    autosave.saveSoon();
    // A new entry of the history starts with the address of the one before, so it is written at once.
    if (now.workId !== before.workId) void autosave.saveNow();
  };
  const leave = (): boolean => {
    app.document.finishTyping();
    const entry = autosave.currentEntry();
    session.setItem(ENTRY_KEY, JSON.stringify(entry && { ...entry, hash: location.hash }));
    return autosave.saveAtOnce();
  };
  const restoreEntry = (): void => {
    const entry = JSON.parse(session.getItem(ENTRY_KEY) ?? "null") as { readonly hash?: string } | null;
    history.replaceState(entry, "", entry?.hash);
  };
  const hide = (): void => {
    leave();
    void autosave.saveNow();
  };
  return {
    recent,
    reopen: address.reopen,

    async start(isReadOnly) {
      if (!isReadOnly) {
        if (!history.state && wasReloaded()) restoreEntry();
        await recoverUnsaved(local, recent);
      }
      const hasOpened = await address.follow();
      if (isReadOnly) return page.addEventListener("popstate", address.follow);
      address.record();
      app.document.subscribe(save);
      if (hasOpened) autosave.saveSoon();
      page.addEventListener("popstate", () => void address.follow().then(autosave.saveSoon));
      // A phone may close a hidden page without another event.
      for (const type of ["visibilitychange", "pagehide"]) page.addEventListener(type, hide);
      page.addEventListener("beforeunload", (event) => void (leave() || event.preventDefault()));
    },

    async list() {
      await autosave.saveNow();
      await recoverUnsaved(local, recent);
      return recent.list();
    },
  };
}
