import type { Position } from "../scenario/link";
import { placeAt } from "./drafts";
import { beginsWith, endOf, type Page, startOf } from "./pages";

/**
 * The page, opening at the cursor. Moved along its own run, it still ends where it did. Moved elsewhere, a task keeps
 * its solution, which the editor checks; a question would play steps that belong to another run, and so plays none.
 */
export function movedTo(page: Page, position: Position): Page {
  const moved = { ...page, ...placeAt(position) };
  if (!("outcome" in moved) || !moved.outcome) return moved;
  const end = endOf(page);
  const rest = beginsWith(end, startOf(moved)) ? end.steps.slice(moved.steps.length) : [];
  if (rest.length > 0) return { ...moved, outcome: rest };
  return moved.kind === "task" ? moved : { ...moved, outcome: undefined };
}
