import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const tracePath = (name) => fileURLToPath(new URL(name, import.meta.url));

/** One of TLC's outputs in this folder. */
export const traceText = (name) => readFileSync(tracePath(name), "utf8");
