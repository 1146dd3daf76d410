import { describe, expect, test } from "vitest";
import { damageBy } from "../../analysis/brokenProperties";
import { causalPast } from "../../analysis/causalPast";
import { findCause } from "../../analysis/cause";
import { randomRun } from "../../engine/randomRuns.testing";
import { lastFrame, paramsOf, replay } from "../../engine/replay";
import { namesOf } from "../../explain/names";
import { describeResult } from "../../explain/search";
import { check } from "../../library/check";
import { PRE_VOTE_RULE_IDS } from "../../model/ruleIds";
import { CORE_THEOREM_IDS } from "../../properties/catalogue";
import { PRE_VOTE_THEOREM_IDS } from "../../properties/preVoteTheorems";
import { newScenario, plainCluster } from "../../scenario/scenario";
import { runJob } from "../jobs.testing";
import { RULE_MAP } from "../ruleMap";
import { theoremsAtRisk, violationAmong } from "./theorems";

const NEEDED_BY = {
  "preVote.healthy": "no_disruption",
  "preVote.noOtherLeader": "no_disruption",
  "round.open": "round_starts_once",
  "round.notFresher": "round_entries",
  "round.quorum": "round_start_quorum",
  "round.startsOnce": "round_starts_once",
};
const SMALL = { maxTerm: 1, maxVersion: 1, values: ["a"] };

const checked = (cluster, search = {}, steps = []) =>
  check({ ...newScenario(cluster, steps), search: { properties: theoremsAtRisk(paramsOf(cluster)), ...search } });
const breaks = (cluster, steps, theorem) =>
  violationAmong(lastFrame(replay({ cluster, steps })), [theorem]) !== undefined;

describe.each([3, 4, 7])("on %i nodes", (size) => {
  test.each(PRE_VOTE_RULE_IDS)("without %s, the theorem that needs it breaks", async (rule) => {
    const cluster = { ...plainCluster(size), rulesOff: [rule] };
    const { property, shortest, scenario } = await checked(cluster);
    expect([property, shortest]).toEqual([NEEDED_BY[rule], true]);
    expect(breaks(cluster, scenario.steps, property)).toBe(true);
    expect(breaks(plainCluster(size), scenario.steps, property)).toBe(false);
  });
});

test.each([1, 2, 3, 5])("with the real checks, %i nodes break nothing", async (size) => {
  const report = await checked(plainCluster(size), { ...SMALL, properties: PRE_VOTE_THEOREM_IDS });
  expect(report).toMatchObject({ verdict: "holds", bounds: SMALL });
});

test.each([
  ["round.notFresher", "response.lastAcceptedTerm <= round.clusterState.term", "round_entries"],
  ["round.quorum", "round.preVotesReceived.length >= 2", "round_start_quorum"],
])("the bounds widen until %s, edited to %s, fails", async (rule, text, property) => {
  const report = await checked({ ...plainCluster(3), rules: { [rule]: text } });
  expect(report).toMatchObject({ verdict: "violated", property, rulesEdited: [rule] });
});

test("it goes on with a round under way, and a stopped node stays stopped", async () => {
  const cluster = { ...plainCluster(3), rulesOff: ["round.startsOnce"] };
  const steps = [
    { kind: "bootstrap", node: 2, configuration: [1, 2, 3] },
    { kind: "openRound", node: 2 },
    { kind: "preVoteRequest", node: 3, from: 2 },
    ...[1, 3].map((node) => ({ kind: "stop", node })),
  ];
  expect(await checked(cluster, SMALL, steps)).toMatchObject({ verdict: "violated", length: 4 });
  expect(await checked(cluster, SMALL, steps.toSpliced(2, 1))).toMatchObject({ verdict: "holds", stopped: [1, 3] });
});

describe("with both kinds of rule changed", () => {
  test("a core theorem goes first", async () => {
    const report = await checked({ ...plainCluster(3), rulesOff: ["startJoin.higherTerm", "round.quorum"] });
    expect(CORE_THEOREM_IDS).toContain(report.property);
    expect(report).toMatchObject({ shortest: false, rulesOff: ["startJoin.higherTerm", "round.quorum"] });
  });

  test("a pre-vote theorem is reported if no core theorem breaks", async () => {
    const report = await checked({ ...plainCluster(3), rulesOff: ["commit.sameTerm", "round.open"] }, SMALL);
    expect(report).toMatchObject({ property: "round_starts_once", shortest: true });
  });

  test("“holds” has the bounds of both searches", async () => {
    const rules = { "preVote.healthy": "healthy === true" };
    const report = await checked({ ...plainCluster(2), rulesOff: ["commit.sameTerm"], rules }, SMALL);
    expect(report).toMatchObject({ verdict: "holds", bounds: SMALL, preVoteBounds: SMALL });
  });
});

test("a verdict names the checks that differ, and the bounds of a round", () => {
  const cluster = { ...plainCluster(1), rulesOff: ["round.quorum"] };
  const run = replay({ cluster, steps: [] });
  const asked = { params: run.params, start: lastFrame(run), settings: { properties: PRE_VOTE_THEOREM_IDS } };
  const covered = { states: 9, bounds: { ...SMALL, configurations: [], restarts: false } };
  const wording = { names: namesOf(cluster), property: String, rule: String };
  expect(describeResult({ verdict: "none", covered }, asked, wording).headline).toMatch(
    /with round\.quorum off, no run breaks a pre-vote theorem within these bounds: .*one pre-voting round.*terms up to 1/,
  );
});

test("in each run of the map, the cause is a step that the check would have stopped", () => {
  const cells = RULE_MAP.filter(({ rule }) => rule in NEEDED_BY);
  expect(cells.map(({ rule, theorem }) => [rule, theorem])).toEqual(expect.arrayContaining(Object.entries(NEEDED_BY)));
  for (const { rule, theorem, cluster, steps } of cells) {
    const run = replay({ cluster, steps });
    const slices = findCause(run, damageBy(lastFrame(run), theorem));
    let slice = slices.next();
    while (!slice.done) slice = slices.next();
    expect(slice.value.rule).toBe(rule);
    const real = replay({ cluster: plainCluster(3), steps });
    expect(real.frames[slice.value.step].outcome).not.toEqual(run.frames[slice.value.step].outcome);
  }
});

test.each(PRE_VOTE_RULE_IDS)("a random run without %s shortens until no step can go", (rule) => {
  const theorem = NEEDED_BY[rule];
  let run = null;
  for (let seed = 1; !run || !violationAmong(lastFrame(run), [theorem]); seed++) {
    run = randomRun({ seed, steps: 300, preVotes: true, rulesOff: [rule] });
  }
  const cluster = run.setup;
  const past = causalPast(run, violationAmong(lastFrame(run), [theorem]));
  const request = { cluster, steps: run.steps, search: { properties: [theorem] } };
  const { steps } = runJob({ kind: "shorten", request }, () => false).finding;
  expect(breaks(cluster, steps, theorem)).toBe(true);
  expect(steps.length).toBeLessThanOrEqual(past.size);
  expect(steps.filter((_, index) => breaks(cluster, steps.toSpliced(index, 1), theorem))).toEqual([]);
});
