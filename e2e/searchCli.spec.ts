import { expect, test } from "@playwright/test";
import { readVectors } from "../fixtures/vectors/read";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { zenscope } from "./cli";

function check(scenario, ...options) {
  const { status, stdout } = zenscope(["check", "-", "--json", ...options], JSON.stringify(scenario));
  return { status, ...JSON.parse(stdout) };
}

const [tiny] = readVectors("search-counts.jsonl");
const endless = { ...newScenario(plainCluster(4)), search: { maxTerm: 4, maxVersion: 4, values: ["a", "b"] } };

test("check counts every state without reductions, and fewer with them", () => {
  expect(check(tiny.scenario, "--no-reduction")).toMatchObject({ status: 0, verdict: "holds", states: tiny.states });
  expect(check(tiny.scenario).states).toBeLessThan(tiny.states);
});

test("a counterexample is a scenario that replays to its violation", () => {
  const cluster = { ...plainCluster(3), rulesOff: ["join.sameTerm"] };
  const search = { maxTerm: 2, maxVersion: 1, values: ["a"], properties: ["election_safety"] };
  const result = check({ ...newScenario(cluster), search }, "--exhaustive");
  expect(result).toMatchObject({ status: 1, verdict: "violated", property: "election_safety", shortest: true });
  expect(result.scenario.steps).toHaveLength(10);
  const { stdout } = zenscope(["replay", "-", "--json"], JSON.stringify(result.scenario));
  expect(JSON.parse(stdout).steps.at(-1).violated).toContain("election_safety");
});

test("out of time or memory is unknown", () => {
  expect(check(endless, "--seconds", "0.5")).toMatchObject({ status: 0, verdict: "unknown", reason: "time" });
  expect(check(endless, "--exhaustive", "--memory", "16")).toMatchObject({ verdict: "unknown", reason: "memory" });
});

test("a goal is answered in words", () => {
  const scenario = { ...newScenario(plainCluster(3)), search: { goal: { kind: "leads", node: 3 } } };
  const { status, stdout } = zenscope(["check", "-", "--exhaustive"], JSON.stringify(scenario));
  expect([status, stdout.split("\n")[0]]).toEqual([
    0,
    "Yes, in 5 steps: N3 leads. From the beginning, with every rule on.",
  ]);
  expect(stdout).toContain("   5  N3 now has 2 of 3 votes and leads term 1.");
});

test("bounds past the limits are bad input", () => {
  const { status, stderr } = zenscope(["check", "-"], JSON.stringify({ ...endless, search: { maxTerm: 1e6 } }));
  expect(status).toBe(2);
  expect(stderr).toContain("maxTerm");
});

test("a goal exits with 1 only if its run breaks a theorem", () => {
  const scenario = newScenario({ ...plainCluster(3), rulesOff: ["startJoin.higherTerm"] });
  const asking = (goal) => check({ ...scenario, search: { goal } });
  expect(asking({ kind: "leads", node: 2 })).toMatchObject({ status: 0, verdict: "reachable" });
  expect(asking({ kind: "violated" })).toMatchObject({ status: 1, verdict: "reachable" });
});
