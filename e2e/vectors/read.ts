import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** The lines of a recorded file in this folder, parsed. */
export function readVectors(name) {
  const bytes = readFileSync(new URL(name, import.meta.url));
  const text = (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
