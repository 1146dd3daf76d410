import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { zenscope } from "./cli";

const file = (name) => `fixtures/verdicts/${name}.json`;
const headline = ({ stdout }) => stdout.split("\n")[0];

test("check says first that a theorem broke before its start, and fails", () => {
  const told = zenscope(["check", file("broken-before-the-search")]);
  expect(told.status).toBe(1);
  expect(headline(told)).toMatch(/^election_safety broke at step 6, before the search’s start\. After step 7, /);
  expect(JSON.parse(zenscope(["check", file("broken-before-the-search"), "--json"]).stdout)).toMatchObject({
    afterStep: 7,
    brokenBefore: { property: "election_safety", step: 6 },
  });
});

test("check's headline names the rule that is off and the bounds that hide its counterexample", () => {
  const scenario = JSON.parse(readFileSync(file("narrow-bounds"), "utf8"));
  // One version keeps it quick; what hides the counterexample is that the voters cannot change.
  const search = { ...scenario.search, maxVersion: 1, values: ["a"] };
  const told = zenscope(["check", "-", "--exhaustive"], JSON.stringify({ ...scenario, search }));
  expect(headline(told)).toMatch(/with publishQuorum\.published off, .* terms up to 2, .* no change of voters\.$/);
  expect(told.stdout).toMatch(/The map of the rules has a run .* with publishQuorum\.published off/);
});

test("check's headline names the step, the period and the faults", () => {
  const steps = [
    { kind: "stop", node: 2 },
    { kind: "cut", senders: [1], receivers: [3], oneWay: true },
    { kind: "beginElection", node: 1, term: 1, voters: [1, 3] },
  ];
  const input = JSON.stringify({
    ...newScenario(plainCluster(3), steps),
    search: { maxTerm: 1, maxVersion: 1, values: [] },
  });
  const faults = "with N2 stopped, N1 unable to reach N3 and every rule on, no run breaks a core theorem";
  expect(headline(zenscope(["check", "-", "--in-period"], input))).toContain(
    `After step 3, within the stable period, ${faults}`,
  );
  expect(headline(zenscope(["check", "-"], input))).toContain(`After step 3, once the stable period ends, ${faults}`);
});
