import { expect, test } from "vitest";
import { advance } from "../../engine/advance";
import { randomRun } from "../../engine/randomRuns.testing";
import { replay } from "../../engine/replay";
import { highestTerm } from "../../model/cluster";
import { NO_NODES } from "../../model/nodeSet";
import { isQuorumOfAll, requiredQuorums } from "../../properties/hypotheses";
import { Random } from "../../random/random";
import { plainCluster } from "../../scenario/scenario";
import { beginStep } from "./proposal";
import { judgeStepRange } from "./stepRange";

const vote = (node, candidate, term) => ({ kind: "startJoin", node, candidate, term });
const run = replay({
  cluster: plainCluster(3),
  steps: [
    ...[1, 2, 3].map((node) => ({ kind: "bootstrap", node, configuration: [1, 2, 3] })),
    vote(1, 1, 1),
    vote(2, 1, 1),
    { kind: "restart", node: 3 },
    ...[1, 2].map((from) => ({ kind: "join", node: 1, from, term: 1 })),
    vote(3, 3, 1),
    { kind: "clientValue", node: 1 },
    ...[1, 2].flatMap((node) => [
      { kind: "publish", node, from: 1, term: 1, version: 1 },
      { kind: "respond", node: 1, from: node, term: 1, version: 1 },
    ]),
  ],
});

test("finds c, t and a Q that leaves out a node that restarts", () => {
  const { best } = judgeStepRange(run, 4, 8);
  expect(beginStep(best.period)).toEqual({ kind: "beginElection", node: 1, term: 1, voters: [1, 2] });
  expect(best).toMatchObject({ firstRestricted: null, reachesGoal: true, isIdle: false });
  expect(judgeStepRange(run, 11, 14).best).toMatchObject({ period: { kind: "publication", c: 1 }, reachesGoal: true });
});

test("names the step that spoils the election under way, and an idle one that still fits", () => {
  expect(judgeStepRange(run, 4, 9)).toMatchObject({
    best: { period: { c: 1, t: 1 }, firstRestricted: { step: 9, rule: "election.noRivalTerm" } },
    idle: { period: { t: 2 } },
  });
  expect(judgeStepRange(run, 4, 14).idle).toBeNull();
  expect(judgeStepRange(run, 1, 8).best.firstRestricted).toEqual({ step: 1, rule: "election.noBootstrap" });
});

test("agrees with replaying the range inside every possible period", () => {
  const verdicts = { stable: 0, spoiled: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const base = randomRun({ seed, steps: 60 });
    const { params, frames } = base;
    const first = 20 + random.below(25);
    const range = frames.slice(first, first + 1 + random.below(15));
    const before = frames[first - 1];
    if (before.cluster.nodes.some((node) => node.lastAcceptedState.lastAcceptedConfiguration === NO_NODES)) continue;
    function firstExcluded(begin) {
      let frame = advance(params, before, begin);
      return range.find(({ step, outcome }) => {
        frame = advance(params, frame, step);
        return frame.outcome.type !== outcome.type;
      })?.index;
    }
    const terms = Array.from({ length: highestTerm(range.at(-1).cluster) + 1 }, (_, below) => below + 1);
    const choices = [1, 2, 3].flatMap((c) =>
      [1, 2, 3, 4, 5, 6, 7].flatMap((Q) => [
        { kind: "publication", c, Q },
        ...terms.map((t) => ({ kind: "election", c, t, Q })),
      ]),
    );
    const isStable = choices
      .filter((period) => isQuorumOfAll(requiredQuorums(before.cluster, period), period.Q))
      .map(beginStep)
      .filter(
        (begin) =>
          !advance(params, before, begin).period.hypotheses.some(
            ({ id, holds }) => !holds && ["hwon", "hs"].includes(id),
          ),
      )
      .some((begin) => firstExcluded(begin) === undefined);
    const { best, idle } = judgeStepRange(base, first, range.at(-1).index);
    expect(best.firstRestricted === null || idle !== null, `seed ${seed}`).toBe(isStable);
    expect(firstExcluded(beginStep(best.period)), `seed ${seed}`).toBe(best.firstRestricted?.step);
    verdicts[isStable ? "stable" : "spoiled"]++;
  }
  expect(Math.min(verdicts.stable, verdicts.spoiled)).toBeGreaterThan(20);
});
