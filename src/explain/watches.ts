import type { WatchValue } from "../analysis/watches";
import { counted, listed } from "../scenario/text";
import { messageName } from "./messages";
import { type Names, quotedValue } from "./names";

const MESSAGES_NAMED = 3;

export function describeValue({ kind, value }: WatchValue, names: Names): string {
  if (kind === "unknown") return "unknown: it takes too much work";
  if (kind === "nodes") return names.list(value);
  if (kind === "plain") return typeof value === "string" ? quotedValue(value) : String(value);
  const latest = listed(value.slice(-MESSAGES_NAMED).map((message) => messageName(names, message)));
  return value.length > MESSAGES_NAMED
    ? `${counted(value.length, "message")}, ending with ${latest}`
    : latest || "none";
}
