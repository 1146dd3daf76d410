import { describe, expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { isGoalReached } from "../engine/progress/conclusions";
import { lastFrame, replay } from "../engine/replay";
import { runJob } from "./jobs.testing";

const variants = readVectors("variants.jsonl").map((line) => [line.scenario.title, line]);

const exhaustive = (request, reduces) =>
  runJob({ kind: "exhaustive", request, reduces, mayGiveUp: false }, () => false);

describe("the known answers for edited rules and own invariants", () => {
  test.each(variants.filter(([, { verdict }]) => verdict === "holds"))("%s holds", (_, { scenario, states }) => {
    expect(exhaustive(scenario, true)).toMatchObject({ finding: null, atLeast: Number.POSITIVE_INFINITY });
    expect(exhaustive(scenario, false).covered.states).toBe(states);
  });

  test.each(variants.filter(([, { shortest }]) => shortest))("%s fails", (_, { scenario, property, shortest }) => {
    for (const reduces of [true, false]) {
      expect(exhaustive(scenario, reduces)).toMatchObject({
        finding: { property, length: shortest },
        atLeast: shortest,
      });
    }
  });

  test.each(variants.filter(([, { atMost }]) => atMost))("%s fails", (_, { scenario, property, atMost }) => {
    const { finding } = runJob(
      { kind: "guided", request: scenario, seed: 1 },
      (it) => it.limit <= atMost || it.isBudgetSpent,
    );
    expect(finding.property).toBe(property);
    expect(finding.length).toBeLessThanOrEqual(atMost);
  });
});

test.each([
  ["Flexible quorums: a majority no longer elects", "beginElection", null],
  ["Only voters of the same accepted term count", "beginElection", "join.acceptedTerm"],
  ["Terms rise by one only", "beginElection", "startJoin.higherTerm"],
  ["No gaps between versions", "beginPublication", "publish.newerVersion"],
])("the run found for “%s” goes on with the proof’s, which misses the goal", (title, kind, rule) => {
  const { scenario } = new Map(variants).get(title);
  const { steps, length, failedProof } = exhaustive(scenario, true).finding;
  const run = replay({ ...scenario, steps });
  const { period, cluster } = lastFrame(run);
  expect(steps[length].kind).toBe(kind);
  expect(period.hypotheses.filter(({ holds }) => !holds).map(({ id }) => id)).toEqual(["hW"]);
  expect(isGoalReached(period, cluster)).toBe(false);
  expect(failedProof.refusal?.rule ?? null).toBe(rule);
  expect(run.frames[failedProof.shownAfter].outcome.rule ?? null).toBe(rule);
});
