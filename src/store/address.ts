import { readScenarioFile } from "../scenario/file";
import { InputError } from "../scenario/inputError";
import { type Position, readLink } from "../scenario/link";
import {
  currentEntry,
  entryFor,
  type HistoryEntry,
  KEPT_FRAGMENT,
  saveSoon,
  startAutosave,
  unsavedWork,
} from "./autosave";
import { currentDocument, type DocumentState, documentOf, useDocument } from "./document";
import { reportError } from "./notice";
import { readKept, resumeWork } from "./recent";
import { forgivingStorage } from "./storage";

// Each scenario that is opened gets an entry in the browser's history; edits and moves replace that entry.

/** Work that was left for another entry, so that Back and Forward bring it back with its undo. */
const leftBehind = new Map<string, Omit<DocumentState, "run" | "frame">>();

const session = forgivingStorage("sessionStorage");
const LAST_MOMENT_KEY = "zenscope.lastMoment";

/** Compressing a link cannot finish while the page closes, so the last change crosses a reload this way. */
function noteLastMoment(): void {
  const work = unsavedWork();
  if (!work) return;
  const { workId, cursor, scenario } = work;
  session.setItem(LAST_MOMENT_KEY, `${entryFor(workId).keptId} ${cursor} ${JSON.stringify(scenario)}`);
}

function takeLastMoment(keptId: string): Position | null {
  const [, id, cursor, json] = /^(\S+) (\d+) (.*)$/s.exec(session.getItem(LAST_MOMENT_KEY) ?? "") ?? [];
  if (id !== keptId || !json) return null;
  session.removeItem(LAST_MOMENT_KEY);
  return { scenario: readScenarioFile(json), cursor: Number(cursor) };
}

async function positionInAddress(entry: HistoryEntry | null): Promise<Position | null> {
  if (location.hash.length <= 1) return null;
  if (location.hash !== KEPT_FRAGMENT) return readLink(location.hash);
  const kept = entry?.copyId && (await readKept(entry.copyId));
  if (kept) return kept;
  throw new InputError(
    "This address stands for a run too long for a link. It is under Open in the browser that made it; elsewhere, use its file.",
  );
}

async function workInAddress(): Promise<DocumentState | null> {
  const entry = currentEntry();
  // One piece of work can have several entries, and then what is open is newer than any address.
  if (entry?.workId === currentDocument().workId) return currentDocument();
  const left = entry && leftBehind.get(entry.workId);
  if (left) return { ...documentOf(left), ...left };
  const saved = await positionInAddress(entry);
  if (entry && saved) await resumeWork(entry.keptId, saved);
  const position = (entry && takeLastMoment(entry.keptId)) ?? saved;
  return position && documentOf(position, entry?.keptId);
}

/** Whatever goes wrong, the open work stays open. */
async function followAddress(): Promise<boolean> {
  const { href } = location;
  const work = await workInAddress().catch(reportError);
  if (location.href !== href) return false;
  history.replaceState({ ...currentEntry(), ...entryFor((work ?? currentDocument()).workId) }, "");
  if (work) useDocument.setState(work);
  return Boolean(work);
}

/** With `isReadOnly` the address is opened, but neither it nor recent work is ever written. */
export async function startAddressBar(isReadOnly: boolean): Promise<void> {
  const hasOpened = await followAddress();
  if (isReadOnly) return addEventListener("popstate", followAddress);
  useDocument.subscribe((now, { run: _run, frame: _frame, ...before }) => {
    if (now.workId === before.workId) return;
    leftBehind.set(before.workId, before);
    leftBehind.delete(now.workId);
    if (currentEntry()?.workId !== now.workId) history.pushState(entryFor(now.workId), "");
  });
  startAutosave();
  if (hasOpened) saveSoon();
  addEventListener("popstate", () => void followAddress().then(saveSoon));
  addEventListener("pagehide", noteLastMoment);
}
