import { holdsAttempt, isTeachersCopy, isTeachersCopyOf, outgoing } from "../../lessons/sharing";
import { LIMITS } from "../../scenario/limits";
import type { Core } from "../core";
import { type DocumentState, newWorkId } from "../document";
import { fragmentFor, shortestFragmentFor } from "../links";
import type { RecentWork, WorkVersion } from "./recent";
import { clearReloadSnapshot, clearUnsaved, noteReloadSnapshot, noteUnsaved } from "./unsaved";

const QUIET_MS = 300;
/** Saving a long run holds up the page, so it waits for a longer pause. */
const QUIET_MS_PER_STEP = 0.1;
/** While changes keep coming, as under the autopilot, they are still saved this often. */
const LONGEST_WAIT_MS = 10_000;
/** Writing the address while a reload is under way makes Chromium drop the entry, so a page that may be leaving waits. */
const LEAVING_MS = 3000;

/** In the address in place of a link that would be too long. */
export const KEPT_FRAGMENT = "#kept-in-this-browser";

/** What the app notes on an entry of the browser's history. */
export interface HistoryEntry {
  readonly workId: string;
  readonly keptId: string;
  /** Where the browser holds a copy, if the run is too long for the address. */
  readonly copyId?: string;
  /** The link to a teacher's copy of an exercise. The address, which is what people copy, has the students' link. */
  readonly ownFragment?: string;
  /** When the address was written. The work may have gone on since, under another entry. */
  readonly savedAt?: number;
  readonly isPristine?: boolean;
}

export interface Autosave {
  currentEntry(): HistoryEntry | null;
  entryFor(workId: string): HistoryEntry;
  /** The work that this tab keeps, or is to keep, under an id. */
  workKeptAs(keptId: string): string;
  saveSoon(): void;
  saveNow(): Promise<void>;
  /** For a page that may close at once. Gives false if some change could be put nowhere. */
  saveAtOnce(): boolean;
}

export function createAutosave(app: Core, recent: RecentWork): Autosave {
  const { local, session, history, clock } = app.environment;
  /** By work: the id under which it is kept, where that is not its own because another tab took that one. */
  const keptAs = new Map<string, string>();
  const warnedOf = new Set<string>();
  /** By work: its latest state, until that is saved; and the state that `saveAtOnce` noted. */
  const unsaved = new Map<string, DocumentState>();
  const noted = new Map<string, DocumentState>();
  /** By work, so that recent work is searched once. */
  const hasTeachersCopy = new Map<string, boolean>();
  let hasAskedToPersist = false;
  let saving = Promise.resolve();
  let waiting: { work: DocumentState; since: number; timer: number } | null = null;

  const currentEntry = (): HistoryEntry | null => history.state as HistoryEntry | null;
  const entryFor = (workId: string): HistoryEntry => ({ workId, keptId: keptAs.get(workId) ?? workId });
  const versionOf = (work: DocumentState): WorkVersion =>
    recent.versionOf(entryFor(work.workId).keptId, work, work.undoStack.length === 0);

  function workKeptAs(keptId: string): string {
    const [known] = [...keptAs].find(([, id]) => id === keptId) ?? [];
    if (known || !keptAs.has(keptId)) return known ?? keptId;
    const workId = newWorkId();
    keptAs.set(workId, keptId);
    return workId;
  }

  /** Gives the id of the kept copy, or null if the browser would not keep it. */
  async function keep(work: DocumentState, queued: WorkVersion): Promise<string | null> {
    try {
      const version = queued.id === entryFor(work.workId).keptId ? queued : versionOf(work);
      let id = await recent.keep(version);
      if (!id) {
        keptAs.set(work.workId, newWorkId());
        app.notices.notify("This run was also changed in another tab. Both versions are kept, under Open.");
        id = await recent.keep(versionOf(work));
      }
      if (noted.get(work.workId) === work) clearUnsaved(local, version.id);
      // Some browsers prompt for this, so it waits until the user has made an edit.
      if (!hasAskedToPersist && !version.isUnedited) {
        hasAskedToPersist = true;
        app.environment.requestPersistence();
      }
      return id;
    } catch {
      if (!warnedOf.has(work.workId)) {
        const holder = isTeachersCopy(work.scenario) ? "this tab" : "the address bar";
        app.notices.alertUser(`This browser’s storage is full or blocked, so only ${holder} holds this run.`, {
          title: "Save a file",
          run: () => void import("../files").then(({ saveFile }) => saveFile(app)),
        });
      }
      warnedOf.add(work.workId);
      return null;
    }
  }

  /** Steps on the students' copy are an answer, unless this browser also keeps the teacher's copy. */
  async function isTeachersTry({ workId, scenario }: DocumentState): Promise<boolean> {
    if (!holdsAttempt(scenario)) return false;
    const isTeachers =
      hasTeachersCopy.get(workId) ??
      Boolean(await recent.find(scenario.title, (kept) => isTeachersCopyOf(kept, scenario)).catch(() => null));
    hasTeachersCopy.set(workId, isTeachers);
    return isTeachers;
  }

  async function save(work: DocumentState, version: WorkVersion | null): Promise<void> {
    const { workId, isPristine } = work;
    const savedAt = version?.savedAt;
    const fragment = await (isPristine ? shortestFragmentFor(work) : fragmentFor(work));
    const isShort = fragment.length <= LIMITS.linkLength;
    const isTeachers = isTeachersCopy(work.scenario) || (await isTeachersTry(work));
    const address = isTeachers ? await fragmentFor(outgoing(work, false)) : fragment;
    const ownFragment = address === fragment ? undefined : fragment;
    const writeAddress = (copyId?: string): void => {
      if (currentEntry()?.workId !== workId) return;
      const entry: HistoryEntry = { ...entryFor(workId), copyId, ownFragment, savedAt, isPristine };
      history.replaceState(entry, "", copyId ? KEPT_FRAGMENT : address);
    };
    if (isShort || isPristine) writeAddress();
    if (!version) return;
    const { keptId } = entryFor(workId);
    const copyId = await keep(work, version);
    // A long link leaves the address only once a copy is safe elsewhere.
    if (!isShort) writeAddress(copyId ?? undefined);
    else if (entryFor(workId).keptId !== keptId) writeAddress();
  }

  function saveNow(): Promise<void> {
    if (!waiting) return saving;
    const { work, timer } = waiting;
    clock.clearTimeout(timer);
    waiting = null;
    // The version is made before the save is queued, so that a later version lists it among those that it replaces.
    const version = work.isPristine ? null : versionOf(work);
    saving = saving.then(async () => {
      await save(work, version).catch(app.notices.reportError);
      for (const states of [unsaved, noted]) if (states.get(work.workId) === work) states.delete(work.workId);
    });
    return saving;
  }

  function saveSoon(): void {
    const work = app.document.getState();
    clearReloadSnapshot(session);
    // A state that `saveAtOnce` copied to web storage must itself be saved: only that removes the copy.
    if (waiting && (waiting.work.workId !== work.workId || noted.get(work.workId) === waiting.work)) void saveNow();
    const since = waiting?.since ?? clock.monotonic();
    clock.clearTimeout(waiting?.timer);
    const quiet = Math.max(QUIET_MS, QUIET_MS_PER_STEP * work.scenario.steps.length);
    const delay = Math.min(quiet, since + LONGEST_WAIT_MS - clock.monotonic());
    waiting = { work, since, timer: clock.setTimeout(saveNow, delay) };
    unsaved.set(work.workId, work);
  }

  function saveAtOnce(): boolean {
    const { workId } = app.document.getState();
    const works = [...unsaved.values()].filter((work) => !work.isPristine && noted.get(work.workId) !== work);
    for (const work of works) if (noteUnsaved(local, versionOf(work))) noted.set(work.workId, work);
    const open = unsaved.get(workId);
    if (open) noteReloadSnapshot(session, entryFor(workId).keptId, open);
    if (waiting) {
      clock.clearTimeout(waiting.timer);
      waiting.timer = clock.setTimeout(saveNow, LEAVING_MS);
    }
    return works.every((work) => noted.get(work.workId) === work);
  }

  return { currentEntry, entryFor, workKeptAs, saveSoon, saveNow, saveAtOnce };
}
