import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { button, fromMenu } from "../e2e/app";
import { CLI } from "../e2e/cli";
import { added, applied, line, node, noise } from "../fixtures/logs/lines";
import { paste } from "../fixtures/logs/pastes";
import { traceOf } from "../fixtures/logs/traceOf";
import { LOG_LIMITS } from "../src/logs/reader/limits";
import { manyWrites } from "./longRuns";
import { report } from "./report";
import { timed } from "./stopwatch";

const WARNING = paste("os3-nine-voters.txt");
const REAL = String(gunzipSync(readFileSync("fixtures/logs/real/grow-shrink.log.gz")));

const LOGS = {
  "a real election storm": REAL,
  "warnings alone": WARNING,
  JSON: paste("es7-json-no-setting.txt"),
  "short unrelated lines": `${noise(0, "a")}\n`,
};

function logOf(text, megabytes) {
  const file = test.info().outputPath("bench.log");
  mkdirSync(test.info().outputPath(), { recursive: true });
  writeFileSync(file, Buffer.alloc(Math.round((megabytes * 1e6) / text.length) * text.length, text));
  return file;
}

const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(String(process.resourceUsage().maxRSS)))';

function measure(text, megabytes, command = ["diagnose"]) {
  const file = logOf(text, megabytes);
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, CLI, ...command, file], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  rmSync(file);
  expect(status, stderr).toBe(0);
  return { seconds, memory: Number(stderr.trim().split("\n").at(-1)) / 1000 };
}

test("diagnosing logs on the command line", () => {
  for (const [name, text] of Object.entries(LOGS)) {
    const { seconds, memory } = measure(text, 200);
    report(`200 MB of ${name}`, seconds, "s", 10);
    report(`200 MB of ${name}, peak memory`, memory, "MB", 500);
    if (text === REAL) report("growth over four times the size", seconds / measure(text, 50).seconds, "×", 5);
  }
});

/** Nothing but coordination at TRACE, as in the recordings, which have a call in every 1,300 bytes. */
function traceLogs(megabytes) {
  const logs = traceOf(manyWrites((megabytes * 1e6) / 1_300)).join("\n");
  const padding = (megabytes * 1e6 - logs.length) / logs.match(/\n\[/g).length;
  return logs.replace(/\n(?=\[)/g, `\n${noise(0, "a").padEnd(padding - 1, "x")}\n`);
}

test("replaying logs on the command line", () => {
  const [small, large] = [50, 200].map((megabytes) => {
    const text = traceLogs(megabytes);
    return { size: text.length, ...measure(text, text.length / 1e6, ["convert", "--to", "json"]) };
  });
  report("200 MB of TRACE logs as a run", (large.seconds * 200e6) / large.size, "s", 10);
  report("200 MB of TRACE logs as a run, peak memory", large.memory, "MB", 500);
  report("growth over four times the size", large.seconds / small.seconds, "×", 5);
});

/** 200 MB of three nodes' INFO logs, in which a data node keeps leaving. Half of the steps must be inferred. */
function infoLogs(lines) {
  const data = node("data", { roles: "d" });
  const everywhere = (version, change) => [..."abc"].map((name) => applied(version, name, "a", [1, version], change));
  const changes = Array.from({ length: lines / 4 - 2 }, (_, at) => {
    const [task, change] = at % 2 ? ["left", `removed {${data}}`] : ["join", added(data)];
    const publishing = line(at + 3, "a", `node-${task}[${data}], term: 1, version: ${at + 3}, delta: ${change}`);
    const text = [publishing, ...everywhere(at + 3, change), noise(at + 3, "a")].join("\n");
    return text.padEnd((4 * 200e6) / lines, "x");
  });
  return [...everywhere(1), ...everywhere(2, added("b", "c")), ...changes].join("\n");
}

test("replaying logs with many inferred steps", () => {
  const replayed = (lines) => {
    const text = infoLogs(lines);
    return measure(text, text.length / 1e6, ["convert", "--to", "json"]);
  };
  const [third, full] = [LOG_LIMITS.replayedLines / 3, LOG_LIMITS.replayedLines].map(replayed);
  report("200 MB of INFO logs as a run, with a third of the lines that a replay keeps", third.seconds, "s", 10);
  report("the same, peak memory", third.memory, "MB", 500);
  report("with all the lines that a replay keeps", full.seconds, "s");
  report("the same, peak memory", full.memory, "MB");
  report("growth over three times the lines", full.seconds / third.seconds, "×", 4);
});

test("diagnosing logs on the page", async ({ page }) => {
  const file = logOf(REAL, 200);
  await page.goto("./");
  await fromMenu(page, "Diagnose logs");
  const choose = () => page.locator("input[type=file]").first().setInputFiles(file);
  await choose();
  await button(page, "Cancel").click();
  const milliseconds = await timed(() =>
    choose().then(() => button(page, "Start again").waitFor({ timeout: 120_000 })),
  );
  report("200 MB of a real election storm", milliseconds / 1000, "s", 10);
  rmSync(file);
});
