import type { Scenario } from "../../scenario/scenario";
import { app, currentDocument, edit, notify, undo } from "./app";

/** Removes a part of the open work, such as “Page 2”. Undo ends at a reload, so a copy goes among the deleted runs. */
export function discard(part: string, without: (scenario: Scenario) => Scenario): void {
  const before = currentDocument();
  if (!edit(({ scenario }) => without(scenario))) return;
  const { scenario: left } = currentDocument();
  if (left === before.scenario) return;
  // Autosave tells of storage that is full or blocked.
  app.persistence.recent
    .keepAsDeleted(before, `${part} of ${before.scenario.title || "an untitled run"}`)
    .catch(() => {});
  notify(`${part} is deleted.`, { title: "Undo", run: () => currentDocument().scenario === left && undo() });
}
