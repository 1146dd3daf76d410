import { LIMITS } from "../scenario/limits";
import { currentDocument, type DocumentState, newWorkId, useDocument } from "./document";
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
let hasWarned = false;

/** What the app notes on an entry of the browser's history. */
export interface HistoryEntry {
  readonly workId: string;
  readonly keptId: string;
}

export const entryFor = (workId: string): HistoryEntry => ({ workId, keptId: keptAs.get(workId) ?? workId });
export const currentEntry = (): HistoryEntry | null => history.state as HistoryEntry | null;

async function keep(work: DocumentState): Promise<void> {
  try {
    if (await keepWork(entryFor(work.workId).keptId, work)) return;
    keptAs.set(work.workId, newWorkId());
    await keep(work);
    notify("This run was also changed in another tab. Both versions are kept, under Open.");
  } catch {
    if (!hasWarned)
      alertUser(
        "This browser’s storage is full or blocked, so recent work is not kept. Save a file, or copy the link.",
      );
    hasWarned = true;
  }
}

async function save(work: DocumentState): Promise<void> {
  const fragment = await fragmentFor(work);
  const writeAddress = (): void => {
    if (currentEntry()?.workId !== work.workId) return;
    history.replaceState(entryFor(work.workId), "", fragment.length <= LIMITS.linkLength ? fragment : KEPT_FRAGMENT);
  };
  writeAddress();
  if (work.isPristine) return;
  const { keptId } = entryFor(work.workId);
  await keep(work);
  if (entryFor(work.workId).keptId !== keptId) writeAddress();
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
