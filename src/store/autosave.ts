import { LIMITS } from "../scenario/limits";
import { currentDocument, type DocumentState, newWorkId, useDocument } from "./document";
import { saveFile } from "./files";
import { fragmentFor } from "./links";
import { alertUser, notify, reportError } from "./notice";
import { keepWork } from "./recent";

const QUIET_MS = 300;
/** While changes keep coming, as under the autopilot, they are still saved this often. */
const LONGEST_WAIT_MS = 10_000;

/** In the address in place of a link that would be too long. */
export const KEPT_FRAGMENT = "#kept-in-this-browser";

/** By work: the id under which it is kept, where that is not its own because another tab took that one. */
const keptAs = new Map<string, string>();
const warnedOf = new Set<string>();

/** What the app notes on an entry of the browser's history. */
export interface HistoryEntry {
  readonly workId: string;
  readonly keptId: string;
  /** Where the browser holds a copy, if the run is too long for the address. */
  readonly copyId?: string;
}

export const entryFor = (workId: string): HistoryEntry => ({ workId, keptId: keptAs.get(workId) ?? workId });
export const currentEntry = (): HistoryEntry | null => history.state as HistoryEntry | null;

/** Gives the id of the kept copy, or null if the browser would not keep it. */
async function keep(work: DocumentState): Promise<string | null> {
  try {
    const id = await keepWork(entryFor(work.workId).keptId, work);
    if (id) return id;
    keptAs.set(work.workId, newWorkId());
    notify("This run was also changed in another tab. Both versions are kept, under Open.");
    return await keep(work);
  } catch {
    if (!warnedOf.has(work.workId)) {
      alertUser("This browser’s storage is full or blocked, so only the address bar holds this run.", {
        title: "Save a file",
        run: saveFile,
      });
    }
    warnedOf.add(work.workId);
    return null;
  }
}

async function save(work: DocumentState): Promise<void> {
  const fragment = await fragmentFor(work);
  const isShort = fragment.length <= LIMITS.linkLength;
  const writeAddress = (copyId?: string): void => {
    if (currentEntry()?.workId !== work.workId) return;
    history.replaceState({ ...entryFor(work.workId), copyId }, "", copyId ? KEPT_FRAGMENT : fragment);
  };
  if (isShort || work.isPristine) writeAddress();
  if (work.isPristine) return;
  const { keptId } = entryFor(work.workId);
  const copyId = await keep(work);
  // A long link leaves the address only once a copy is safe elsewhere.
  if (!isShort) writeAddress(copyId ?? undefined);
  else if (entryFor(work.workId).keptId !== keptId) writeAddress();
}

let saving = Promise.resolve();
let waiting: { work: DocumentState; since: number; timer: number } | null = null;
let unsaved: DocumentState | null = null;

/** The open work, if the address does not hold its latest change yet. */
export const unsavedWork = (): DocumentState | null => unsaved;

export function saveNow(): Promise<void> {
  if (!waiting) return saving;
  const { work, timer } = waiting;
  clearTimeout(timer);
  waiting = null;
  saving = saving.then(async () => {
    await save(work).catch(reportError);
    if (unsaved === work) unsaved = null;
  });
  return saving;
}

export function saveSoon(): void {
  const work = currentDocument();
  if (waiting && waiting.work.workId !== work.workId) void saveNow();
  const since = waiting?.since ?? performance.now();
  clearTimeout(waiting?.timer);
  const delay = Math.min(QUIET_MS, since + LONGEST_WAIT_MS - performance.now());
  waiting = { work, since, timer: window.setTimeout(saveNow, delay) };
  unsaved = work;
}

export function startAutosave(): void {
  useDocument.subscribe(saveSoon);
  document.addEventListener("visibilitychange", saveNow);
}
