import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** The files whose imports of types still form a cycle. Add none. */
const EXCEPTIONS = ["scenario/progress/conclusions.ts", "scenario/run/frame.ts", "scenario/run/layerViolations.ts"];

const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const RULES = { suspicious: { noImportCycles: { level: "error", options: { ignoreTypes: false } } } };

/** Runs Biome in a folder of its own, since the project's configuration lets imports of types pass. */
function filesOnCycles(fill) {
  const folder = mkdtempSync(join(tmpdir(), "zenscope-imports-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  fill(folder);
  writeFileSync(join(folder, "biome.json"), JSON.stringify({ linter: { rules: RULES } }));
  const args = [BIOME, "lint", "--only=suspicious/noImportCycles", "--reporter=json", "--max-diagnostics=none"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  const cycles = JSON.parse(stdout).diagnostics.filter(({ category }) => category.endsWith("noImportCycles"));
  return [...new Set(cycles.map(({ location }) => location.path.replaceAll("\\", "/")))].sort();
}

test("no imports in src form a cycle, those of types included", () => {
  const files = filesOnCycles((folder) => cpSync(new URL(".", import.meta.url), folder, { recursive: true }));
  expect(files.filter((file) => !EXCEPTIONS.includes(file))).toEqual([]);
});

test("a cycle of types alone is found", () => {
  const files = filesOnCycles((folder) => {
    writeFileSync(join(folder, "a.ts"), 'import type { B } from "./b"; export type A = B[];');
    writeFileSync(join(folder, "b.ts"), 'import type { A } from "./a"; export type B = { a: A };');
  });
  expect(files).toEqual(["a.ts", "b.ts"]);
});
