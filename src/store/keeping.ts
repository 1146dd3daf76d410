import { createAddressBar } from "./address";
import { createAutosave, type Storages } from "./autosave";
import { currentDocument, type DocumentState, finishTyping, useDocument } from "./document";
import type { KeptWork, RecentWork } from "./recent";
import { recoverUnsaved } from "./unsaved";

/** A reload that crosses a write of the address can lose the history's entry, so the tab has a copy. */
const ENTRY_KEY = "zenscope.entry";

/** The open work's place in the address bar, the browser's history and recent work. */
export interface Keeping {
  readonly recent: RecentWork;
  /** Opens the address. With `isReadOnly` neither it nor recent work is ever written. `signal` stops all of it. */
  start(options: { readonly isReadOnly: boolean; readonly signal?: AbortSignal }): Promise<void>;
  /** Recent work, with this tab's and every closed tab's last change. */
  list(): Promise<KeptWork[]>;
  reopen(keptId: string): Promise<void>;
}

export function createKeeping(
  storages: Storages,
  page: Pick<Window, "addEventListener"> & { readonly location: Pick<Location, "href" | "hash"> },
): Keeping {
  const { recent, local, session, history, wasReloaded } = storages;
  const autosave = createAutosave(storages);
  const address = createAddressBar(storages, autosave, page.location);
  const save = (now: DocumentState, before: DocumentState): void => {
    autosave.saveSoon();
    // Until then, a new entry of the history has the address of the one before.
    if (now.workId !== before.workId) void autosave.saveNow();
  };
  const leave = (): boolean => {
    finishTyping();
    session.setItem(ENTRY_KEY, JSON.stringify(autosave.entryFor(currentDocument().workId)));
    return autosave.saveAtOnce();
  };
  const hide = (): void => {
    leave();
    void autosave.saveNow();
  };
  return {
    recent,
    reopen: address.reopen,

    async start({ isReadOnly, signal }) {
      if (!isReadOnly) {
        if (!history.state && wasReloaded()) history.replaceState(JSON.parse(session.getItem(ENTRY_KEY) ?? "null"), "");
        await recoverUnsaved(local, recent);
      }
      const hasOpened = await address.follow();
      if (isReadOnly) return page.addEventListener("popstate", address.follow, { signal });
      for (const stop of [address.record(), useDocument.subscribe(save)]) signal?.addEventListener("abort", stop);
      if (hasOpened) autosave.saveSoon();
      page.addEventListener("popstate", () => void address.follow().then(autosave.saveSoon), { signal });
      // A phone may close a hidden page without another event.
      for (const type of ["visibilitychange", "pagehide"]) page.addEventListener(type, hide, { signal });
      page.addEventListener("beforeunload", (event) => void (leave() || event.preventDefault()), { signal });
    },

    async list() {
      await autosave.saveNow();
      await recoverUnsaved(local, recent);
      return recent.list();
    },
  };
}
