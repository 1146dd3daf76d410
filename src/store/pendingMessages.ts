import { type PendingMessages, pendingMessagesOf } from "../analysis/pendingMessages";
import type { Frame } from "../engine/frame";
import type { Params } from "../model/params";

let latest: readonly { frame: Frame; pending: PendingMessages }[] = [];

/** The picture, the step list and the keys all ask about the same frame, or two when branches are compared. */
export function pendingMessagesAt(params: Params, frame: Frame): PendingMessages {
  const known = latest.find((entry) => entry.frame === frame);
  if (known) return known.pending;
  const pending = pendingMessagesOf(params, frame);
  latest = [{ frame, pending }, ...latest.slice(0, 2)];
  return pending;
}
