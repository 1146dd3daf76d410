import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { damageBy } from "../analysis/brokenProperties";
import { findCause } from "../analysis/cause";
import { randomRun } from "../engine/randomRuns.testing";
import { lastFrame, replay } from "../engine/replay";
import { MODEL_RULE_IDS } from "../model/ruleIds";
import { isTheorem } from "../properties/catalogue";
import { RULE_MAP } from "./ruleMap";

const wrongCause = JSON.parse(readFileSync("fixtures/verdicts/wrong-cause.json", "utf8"));

function causeOf(run, violation = damageBy(lastFrame(run))) {
  const search = findCause(run, violation);
  for (let slices = 1; ; slices++) {
    const { done, value } = search.next();
    if (done) return { cause: value, slices };
  }
}

/** Deletes a step as a user would, and replays up to the violation. */
function goesWithout(run, { property, since }, step) {
  const { frames } = replay({ cluster: run.setup, steps: run.steps.slice(0, since).toSpliced(step - 1, 1) }, run);
  return frames.every(({ audit }) => audit.violations.every((violation) => violation.property !== property));
}

/** Checks the cause of each theorem that the run breaks, and gives them. */
function checkedCauses(run) {
  const violations = lastFrame(run).firstViolations.filter(({ property }) => isTheorem(property));
  return violations.map((violation) => {
    const { cause } = causeOf(run, violation);
    if (cause !== "several") {
      expect(goesWithout(run, violation, cause.step)).toBe(true);
      expect(cause.rule ?? null).toBe(run.frames[cause.step].missingRule);
    }
    if (!cause.rule) {
      const skips = run.frames.slice(0, violation.since + 1).flatMap((frame) => (frame.missingRule ? frame.index : []));
      expect(skips.filter((step) => goesWithout(run, violation, step))).toEqual([]);
    }
    return cause;
  });
}

test("a harmless step that skips another rule is not the cause", () => {
  expect(causeOf(replay(wrongCause)).cause).toEqual({ step: 11, rule: "startJoin.higherTerm" });
});

test("a harmless repeated vote is not the cause", () => {
  const { steps } = wrongCause;
  const run = replay({
    cluster: { ...wrongCause.cluster, rulesOff: ["startJoin.higherTerm"] },
    steps: [...steps.slice(0, 5), steps[4], ...steps.slice(5, 7), ...steps.slice(10)],
  });
  expect(lastFrame(run).firstSkip.step).toBe(6);
  expect(causeOf(run).cause.step).toBe(9);
});

test("of two votes that each suffice, neither is the cause", () => {
  const { steps } = wrongCause;
  const twice = [...steps.slice(0, 7), steps[10], ...steps.slice(10)];
  expect(causeOf(replay({ ...wrongCause, steps: twice })).cause).toEqual({ step: 12, conjunct: "won_unique" });
});

test("every recorded counterexample has a cause, without which its violation goes", () => {
  const recorded = readVectors("counterexamples.jsonl").map(({ scenario, known }) => ({
    ...scenario,
    steps: known ?? [],
  }));
  const causes = [...recorded, ...RULE_MAP].flatMap((scenario) => checkedCauses(replay(scenario)));
  expect(causes.length).toBeGreaterThan(recorded.length + RULE_MAP.length);
  expect(causes).not.toContain("several");
});

test("in random runs with rules off, the violation goes without its cause", () => {
  const causes = MODEL_RULE_IDS.flatMap((rule, index) =>
    [1, 2, 3, 4, 5, 6].flatMap((seed) => {
      const rulesOff = [...new Set([rule, MODEL_RULE_IDS[(index * seed + 5) % MODEL_RULE_IDS.length]])];
      return checkedCauses(randomRun({ seed: 10 * index + seed, steps: 150, rulesOff }));
    }),
  );
  expect(causes.filter((cause) => cause.rule).length).toBeGreaterThan(30);
});

test("among thousands of suspects, the work is bounded, and no cause is guessed", () => {
  const { steps } = wrongCause;
  const [start, secondVote, rest] = [steps.slice(0, 7), steps[10], steps.slice(11)];
  const harmless = Array.from({ length: 2000 }, (_, index) => ({ ...steps[11], term: 2 - (index % 2) }));
  const late = causeOf(replay({ ...wrongCause, steps: [...start, ...harmless, secondVote, ...rest] }));
  expect(late.cause.step).toBe(2008);
  const early = causeOf(replay({ ...wrongCause, steps: [...start, secondVote, ...harmless, ...rest] }));
  expect(early.cause).toBe("unknown");
  expect(early.slices).toBeGreaterThan(50);
  expect(early.slices).toBeLessThan(200);
});
