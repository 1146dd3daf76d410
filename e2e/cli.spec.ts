import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { oversizedInputs } from "../fixtures/built/oversized";
import { tracePath } from "../fixtures/tlc/traces";
import { readVectors } from "../fixtures/vectors/read";
import { LIMITS } from "../src/scenario/limits";
import { CLI, zenscope } from "./cli";

const SAFE = "src/lessons/real-runs/bootstrap.json";
const SPLIT_BRAIN = "src/lessons/real-runs/two-clusters.json";
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("replay exits with 0, with 1 if a theorem failed, and with 2 for bad input", () => {
  expect(zenscope(["replay", SAFE]).status).toBe(0);
  expect(zenscope(["replay", SAFE, SPLIT_BRAIN]).status).toBe(1);
  expect(zenscope(["replay", SPLIT_BRAIN, "missing.json"]).status).toBe(2);
});

test("replay --json prints the recorded outcomes, one line for each file", () => {
  const [{ scenario, steps }] = readVectors("periods.jsonl.gz");
  const lines = jsonLines(zenscope(["replay", "-", SAFE, "--json"], JSON.stringify(scenario)).stdout);
  expect(lines).toHaveLength(2);
  expect(lines[0].steps).toMatchObject(steps);
});

test("a link, given as an argument or piped in, is the file's scenario", () => {
  const link = zenscope(["link", SAFE, "--base", "https://example.org/zen/"]).stdout.trim();
  const scenario = JSON.parse(readFileSync(SAFE, "utf8"));
  expect(link).toContain(`https://example.org/zen/#v1.${scenario.steps.length}.`);
  expect(JSON.parse(zenscope(["convert", `${link}.`, "--to", "json"]).stdout)).toEqual(scenario);
  expect(zenscope(["replay", "-", "--json"], link).stdout).toBe(zenscope(["replay", SAFE, "--json"]).stdout);
});

test("TLC's output is replayed and converted, with remarks on standard error only", () => {
  const trace = tracePath("double-vote.txt");
  expect(zenscope(["replay", trace]).status).toBe(1);
  const { status, stdout, stderr } = zenscope(["convert", trace, "--to", "json"]);
  expect([status, JSON.parse(stdout).steps.length]).toEqual([0, 12]);
  expect(stderr).toContain("startJoin.higherTerm switched off");
});

test("a run that needs a rule off is exported to Lean only up to that step", () => {
  const args = ["convert", tracePath("double-vote.txt"), "--to", "lean"];
  const refused = zenscope(args);
  expect([refused.status, refused.stdout]).toEqual([2, ""]);
  const [, until] = /has no proof.*Add --until (\d+)/.exec(refused.stderr);
  expect(zenscope([...args, "--until", until]).stdout).toContain(`theorem run_reachable : Reachable P W${until}`);
});

for (const [args, message, input] of [
  [["replay", "missing.json"], "missing.json: There is no such file."],
  [["replay", "src"], "src: This is a folder"],
  [["replay", "-"], "This is empty", ""],
  [["replay", "-"], "not UTF-8", Buffer.from('{"title": "Zoë"}', "latin1")],
  [["replay", "-"], "Line 1, column 8: remove this trailing comma", '{"a": 1,}'],
  [["replay", "https://example.org/#v1.3.abc"], "cut off"],
  [["replay", tracePath("no-violation.txt")], "TLC found no counterexample"],
  [["replay"], "missing required argument"],
  [["rplay"], 'There is no command "rplay"'],
  [["convert", SAFE], "--to"],
  [["convert", SAFE, "--to", "yaml"], "json, lean"],
  [["convert", SAFE, "--to", "json", "--until", "999"], "There is no step 999"],
  [["link", SAFE, "--base", "example.org"], "a whole address"],
  [["serve", "--port", "70000"], "from 0 to 65535"],
  [["serve", "--host", ""], "--host needs an address"],
]) {
  test(`bad input: ${message}`, () => {
    expect(zenscope(args, input)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
}

test("input past a limit is refused within a small heap", () => {
  for (const [name, input] of Object.entries(oversizedInputs(LIMITS.bytes - 100_000))) {
    const args = ["--max-old-space-size=200", CLI, "link", "-"];
    const { status, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8" });
    expect({ status, stderr }, name).toEqual({ status: 2, stderr: expect.stringMatching(/^zenscope: .{20,200}\n$/) });
  }
});

test("users' text cannot steer the terminal", () => {
  const text = "a\u001b[2J\u009b\r\u202e\u0007b";
  const cluster = { nodes: [{ id: 1, name: text, state: { value: text } }], bootstrapConfigurations: [[1]] };
  const steps = [{ kind: "bootstrap", node: 1, configuration: [1], note: text }];
  const scenario = { format: "zenscope/1", title: text, cluster, steps };
  const outputs = [["replay"], ["replay", "--json"], ["convert", "--to", "lean"], ["convert", "--to", "json"]].map(
    (args) => zenscope([...args, "-"], JSON.stringify(scenario)).stdout,
  );
  expect(JSON.parse(outputs[3])).toEqual(scenario);
  for (const output of [...outputs, zenscope(["replay", "-"], JSON.stringify({ ...scenario, [text]: 1 })).stderr]) {
    expect(output).toContain("\\u001b[2J");
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test("without a command it serves the app, on this computer only, and nothing but the app", async ({ request }) => {
  const server = spawn(process.execPath, [CLI, "--port", "0"]);
  try {
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, "data"));
    expect(await (await request.get(address)).text()).toContain("<title>ZenScope");
    expect((await request.get(`${address}..%2fcli%2fzenscope.js`)).status()).toBe(404);
    expect(zenscope(["serve", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("in use") });
  } finally {
    server.kill();
  }
});

test("asking for help is no error", () => {
  expect(zenscope(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("replay") });
});
