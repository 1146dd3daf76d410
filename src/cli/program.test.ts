import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { tracePath } from "../../fixtures/tlc/traces";
import { readVectors } from "../../fixtures/vectors/read";
import { simulate } from "../autopilot/simulate";
import { turnTo } from "../lessons/reading";
import { N3_WINS, SAMPLE } from "../lessons/sample.testing";
import { linkTo } from "../scenario/link";
import { zenscope } from "./program.testing";

const SAFE = "src/lessons/real-runs/bootstrap.json";
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function fileWith(name, scenario) {
  const folder = mkdtempSync(join(tmpdir(), "zenscope-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), JSON.stringify(scenario));
  return join(folder, name);
}

test("replay --json prints the recorded outcomes, one line for each file", async () => {
  const [{ scenario, steps }] = readVectors("periods.jsonl.gz");
  const lines = jsonLines((await zenscope(["replay", "-", SAFE, "--json"], JSON.stringify(scenario))).stdout);
  expect(lines).toHaveLength(2);
  expect(lines[0].steps).toMatchObject(steps);
});

test("a link, given as an argument or piped in, is the file's scenario", async () => {
  const link = (await zenscope(["link", SAFE, "--base", "https://example.org/zen/"])).stdout.trim();
  const scenario = JSON.parse(readFileSync(SAFE, "utf8"));
  expect(link).toContain(`https://example.org/zen/#v1.${scenario.steps.length}.`);
  expect(JSON.parse((await zenscope(["convert", `${link}.`, "--to", "json"])).stdout)).toEqual(scenario);
  expect((await zenscope(["replay", "-", "--json"], link)).stdout).toBe(
    (await zenscope(["replay", SAFE, "--json"])).stdout,
  );
});

test("TLC's output is replayed and converted, with remarks on standard error only", async () => {
  const trace = tracePath("double-vote.txt");
  expect((await zenscope(["replay", trace])).status).toBe(1);
  const { status, stdout, stderr } = await zenscope(["convert", trace, "--to", "json"]);
  expect([status, JSON.parse(stdout).steps.length]).toEqual([0, 12]);
  expect(stderr).toContain("startJoin.higherTerm switched off");
});

test("a run that needs a rule off is exported to Lean only up to that step", async () => {
  const args = ["convert", tracePath("double-vote.txt"), "--to", "lean"];
  const refused = await zenscope(args);
  expect([refused.status, refused.stdout]).toEqual([2, ""]);
  const [, until] = /has no proof.*Add --until (\d+)/.exec(refused.stderr);
  expect((await zenscope([...args, "--until", until])).stdout).toContain(
    `theorem run_reachable : Reachable P W${until}`,
  );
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
  test(`bad input: ${message}`, async () => {
    expect(await zenscope(args, input)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
}

test("users' text cannot steer the terminal", async () => {
  const text = "a\u001b[2J\u009b\r\u202e\u0007b";
  const cluster = { nodes: [{ id: 1, name: text, state: { value: text } }], bootstrapConfigurations: [[1]] };
  const steps = [{ kind: "bootstrap", node: 1, configuration: [1], note: text }];
  const scenario = { format: "zenscope/1", title: text, cluster, steps };
  const outputs = [];
  for (const args of [["replay"], ["replay", "--json"], ["convert", "--to", "lean"], ["convert", "--to", "json"]])
    outputs.push((await zenscope([...args, fileWith("steers.json", scenario)])).stdout);
  expect(JSON.parse(outputs[3])).toEqual(scenario);
  for (const output of [
    ...outputs,
    (await zenscope(["replay", "-"], JSON.stringify({ ...scenario, [text]: 1 }))).stderr,
  ]) {
    expect(output).toContain("\\u001b[2J");
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test("replay judges every branch, or the one that it is given", async () => {
  const replay = (...options) => zenscope(["replay", "fixtures/verdicts/broken-in-a-branch.json", ...options]);
  expect(await replay()).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^election_safety fails at step 10 of the branch “bad”\..* holds in the branch “Main”\./,
    ),
  });
  expect(JSON.parse((await replay("--json")).stdout).brokenBranches).toEqual([
    { branch: "bad", property: "election_safety", step: 10 },
  ]);
  expect((await replay("--branch", "Main")).status).toBe(0);
  expect(await replay("--branch", "bad")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("first fails at step 10"),
  });
  expect(await replay("--branch", "good")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("only “Main” and “bad”"),
  });
});

test("replay gives no verdict on a trace that it can follow only in part", async () => {
  const { status, stdout } = await zenscope(["replay", tracePath("votes-kept.txt")]);
  expect(stdout).toContain("10 steps, 0 refused. No verdict");
  expect(status).toBe(2);
});

test("zenscope grade reads links, lists and files", async () => {
  const task = turnTo(SAMPLE, 2);
  const solved = { ...task, steps: [...task.steps, ...N3_WINS] };
  const [exercise, answer] = await Promise.all(
    [SAMPLE, solved].map((scenario) => linkTo({ scenario, cursor: 0 }, "https://example.org/")),
  );
  const file = fileWith("cy.json", task);

  const { status, stdout } = await zenscope(["grade", exercise, "-", file], `Ada\u001b[2J ${answer}\nBo ${exercise}\n`);
  expect(status).toBe(0);
  expect(stdout).toContain("Goal: N3 leads. 3 nodes, every rule on, 5 opening steps.");
  expect(stdout).toMatch(/1 +Ada\\u001b\[2J +solved +5\n2 +Bo +not solved +It stops before the task begins/);
  expect(stdout).toMatch(/3 +\S+cy\.json +not solved/);
  expect(JSON.parse((await zenscope(["grade", exercise, answer, "--json"])).stdout)).toMatchObject({
    result: "solved",
    steps: 5,
  });
  expect((await zenscope(["grade", exercise, answer, "--csv"])).stdout).toBe(
    "No.,Name,Result,Steps,Remark\n1,,solved,5,\n",
  );
  expect(await zenscope(["grade", exercise, "-"], "no links")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no link"),
  });
  expect(await zenscope(["grade", exercise, "missing.txt"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("missing.txt"),
  });
});

describe("zenscope simulate", () => {
  test("prints the same run for the same seed, and it replays safely", async () => {
    const args = ["simulate", "--nodes", "5", "--seconds", "200", "--faults", "--seed"];
    const { stdout } = await zenscope([...args, "3"]);
    const expected = simulate({ nodes: 5, seconds: 200, faults: true, options: { seed: 3 } }).scenario();
    expect(JSON.parse(stdout).steps).toEqual(expected.steps);
    expect(JSON.parse((await zenscope([...args, "4"])).stdout).steps).not.toEqual(expected.steps);
    expect(expected.steps.at(-1)).toMatchObject({ kind: "clientReply", outcome: "acknowledged" });
    expect((await zenscope(["replay", "-"], stdout)).status).toBe(0);
  });

  for (const [args, complaint] of [
    ["--nodes 16", "from 1 to 15"],
    ["--set prevoting=false", "The nearest is preVoting"],
    ["--set latency=0", "at least 1"],
    ["--set writeInterval=50 --seconds 3600", "limit of 50,000 steps"],
  ]) {
    test(`refuses ${args}`, async () => {
      expect(await zenscope(["simulate", ...args.split(" ")])).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining(complaint),
      });
    });
  }
});
