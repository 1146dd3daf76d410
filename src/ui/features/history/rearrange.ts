import { newlyRefused } from "../../../analysis/differences";
import { describeRefusals } from "../../../explain/history";
import { deleteStep, moveStep } from "../../../scenario/edits";
import { NO_MARKS } from "../../../store/marks";
import { currentDocument, edit, notify, select } from "../../kit/app";

/** Moves the step at the cursor to `to`, or with null deletes it; then says and marks what is refused as a result. */
export function rearrange(to: number | null): void {
  const { run: before, cursor } = currentDocument();
  if (cursor === 0 || to === cursor) return;
  edit((position) => (to === null ? deleteStep(position, cursor) : moveStep(position, cursor, to)));
  const { run: after } = currentDocument();
  if (after === before) return;
  const steps = newlyRefused(before, after, cursor, to);
  if (steps.length > 0) select({ ...NO_MARKS, subject: "new refusals", steps });
  notify(`Step ${cursor} is ${to === null ? "deleted" : `now step ${to}`}. ${describeRefusals(steps)}`);
}
