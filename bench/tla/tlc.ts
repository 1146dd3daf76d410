import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CORE_THEOREM_IDS } from "../../src/properties/catalogue";

const setOf = (items, write) => `{${items.map((item) => write(item)).join(", ")}}`;
const nodeSet = (ids) => setOf(ids, (id) => `n${id}`);

/** TLC's settings for a scenario whose nodes are all alike, and whose bounds are all given. */
function configurationOf({ cluster, search }) {
  return `INIT Init
NEXT Next
CONSTANTS
  Nodes = ${nodeSet(cluster.nodes.map(({ id }) => id))}
  Bootstraps = ${setOf(cluster.bootstrapConfigurations, nodeSet)}
  Configurations = ${setOf(search.configurations, nodeSet)}
  Values = ${setOf(search.values, JSON.stringify)}
  MaxTerm = ${search.maxTerm}
  MaxVersion = ${search.maxVersion}
  MaxMessages = ${search.maxMessages ?? 1_000_000}
  Restarts = ${search.restarts ? "TRUE" : "FALSE"}
  RulesOff = ${setOf(cluster.rulesOff, JSON.stringify)}
INVARIANTS ${CORE_THEOREM_IDS.join(" ")}
SYMMETRY NodeSymmetry
`;
}

/** Runs TLC on the same search, with two workers and symmetry, and times the whole process. */
export function runTlc(jar, scenario) {
  const folder = mkdtempSync(join(tmpdir(), "zenscope-tlc-"));
  try {
    copyFileSync(new URL("Coordination.tla", import.meta.url), join(folder, "Coordination.tla"));
    writeFileSync(join(folder, "Coordination.cfg"), configurationOf(scenario));
    const options = [
      "-XX:+UseParallelGC",
      "-cp",
      resolve(jar),
      "tlc2.TLC",
      "-workers",
      "2",
      "-deadlock",
      "Coordination",
    ];
    const started = performance.now();
    const { stdout, stderr, error } = spawnSync("java", options, { cwd: folder, encoding: "utf8" });
    const milliseconds = performance.now() - started;
    if (!stdout?.includes("No error has been found")) throw error ?? new Error(`TLC failed:\n${stdout}${stderr}`);
    const states = Number([...stdout.matchAll(/(\d+) distinct states found/g)].at(-1)[1]);
    return { milliseconds, states };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
