import { describe, expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { modeOf } from "../engine/modes";
import { highestTerm, nodeOf } from "../model/cluster";
import { idsOf, setOf } from "../model/nodeSet";
import { newScenario, plainCluster } from "../scenario/scenario";
import { reconfigure } from "./coordinator/reconfigurator";
import * as experiments from "./experiments";
import { exclusionStep } from "./interventions";
import { Script } from "./script";
import { runTrial } from "./trials";

const SEEDS = [1, 2, 3, 4, 5, 6];

const framesOf = (script, kind) => script.simulation.output.filter(({ step }) => step.kind === kind);
const stateOf = (script, id) => nodeOf(script.simulation.frame.cluster, id);
const votersOf = (script, id = script.leader) =>
  idsOf(stateOf(script, id).lastAcceptedState.lastCommittedConfiguration);
const after = (script, frame) => script.simulation.output.filter(({ index }) => index > frame.index);
const repliesOf = (script) => framesOf(script, "clientReply").map(({ step }) => step.outcome);
const exclude = (script, ...nodes) => script.do(exclusionStep(script.simulation, setOf(nodes))).wait(5_000);
const stop = (script, node) => script.do({ kind: "stop", node }).wait(5_000);

function replacement(script) {
  const [stopped] = framesOf(script, "stop");
  const elected = after(script, stopped).find(({ milestone }) => milestone === "elected");
  return { old: stopped.step.node, successor: elected.step.node, wait: elected.clock - stopped.clock };
}

describe.each(SEEDS)("as seen on OpenSearch 3.5.0, seed %i", (seed) => {
  test("a killed leader is replaced within a few seconds", () => {
    const { old, successor, wait } = replacement(experiments.loseLeader({ seed }, false));
    expect(successor).not.toBe(old);
    expect(wait).toBeLessThan(3_000);
  });

  test("a frozen leader is replaced after about 33 s, and steps down on waking", () => {
    const script = experiments.loseLeader({ seed }, true);
    const { old, successor, wait } = replacement(script);
    expect(successor).not.toBe(old);
    expect(wait).toBeGreaterThan(32_000);
    expect(wait).toBeLessThan(35_000);
    expect(modeOf(framesOf(script, "start")[0].modes, old).name).toBe("leader");
    expect(modeOf(script.simulation.frame.modes, old).name).toBe("follower");
  });

  test("1 to 5 nodes have 1, 1, 3, 3, 5 voters, and 4, 3, 2 keep 3", () => {
    const sizes = [];
    experiments.growAndShrink({ seed }, (script) => sizes.push(votersOf(script).length));
    expect(sizes).toEqual([1, 1, 3, 3, 5, 3, 3, 3]);
  });

  test("with two of three stopped there is no leader, and the survivor's term stays put", () => {
    const script = experiments.stopTwoOfThree({ seed });
    expect(script.leader).toBeNull();
    expect(highestTerm(script.simulation.frame.cluster)).toBe(highestTerm(framesOf(script, "stop")[0].cluster));
    expect(repliesOf(script)).toEqual(["noLeader"]);
    const warnings = framesOf(script, "formationWarning").map(({ step }) => step);
    expect(warnings).toMatchObject([{ nodes: [warnings[0].node], configurations: [[1, 2, 3]] }]);
  });

  test("the first of two nodes stays the only voter, so losing it stops the cluster", () => {
    const script = experiments.loseOnlyVoter({ seed });
    const lost = framesOf(script, "stop")[0];
    expect(modeOf(lost.modes, 2)).toEqual({ name: "follower", leader: 1 });
    expect(votersOf(script, 2)).toEqual([1]);
    expect(after(script, lost).filter(({ milestone }) => milestone)).toEqual([]);
    expect(repliesOf(script)).toEqual(["noLeader"]);
  });

  test("a write that timed out takes effect after re-election", () => {
    const script = experiments.freezeFollowersDuringWrite({ seed });
    const [reply] = framesOf(script, "clientReply");
    expect(reply.step.outcome).toBe("failed");
    expect(reply.clock - framesOf(script, "clientWrite")[0].clock).toBeCloseTo(30_000, -2);
    expect(after(script, reply).some(({ milestone }) => milestone === "elected")).toBe(true);
    for (const log of Object.values(script.simulation.frame.logs)) {
      expect(log).toMatchObject({ state: { value: "a" }, appliedAt: expect.any(Number) });
    }
  });

  test("excluding the leader of five leaves three voters and a new leader", () => {
    const script = experiments.excludeLeader({ seed });
    const [old] = framesOf(script, "setExclusions")[0].step.nodes;
    const handover = framesOf(script, "requestVotes")[0];
    const voters = nodeOf(handover.cluster, old).lastAcceptedState.lastCommittedConfiguration;
    expect(idsOf(voters)).toEqual([1, 2, 3, 4, 5].filter((id) => id !== old).slice(0, 3));
    expect(votersOf(script)).toHaveLength(3);
    expect(votersOf(script)).not.toContain(old);
    expect(modeOf(script.simulation.frame.modes, old)).toEqual({ name: "follower", leader: script.leader });
  });

  test("placeholders stand for undiscovered nodes until those join", () => {
    const script = experiments.bootstrapWithPlaceholders({ seed });
    expect(Math.max(...framesOf(script, "bootstrap")[0].step.configuration)).toBeGreaterThan(20);
    expect(votersOf(script)).toEqual([1, 2, 3]);
  });
});

test("the reconfigurator matches every recorded vector", () => {
  const vectors = readVectors("reconfigure.jsonl");
  expect(vectors).toHaveLength(400);
  for (const { live, retired, current, result, ...rest } of vectors) {
    const input = { ...rest, live: setOf(live), retired: setOf(retired), current: setOf(current) };
    expect(idsOf(reconfigure(input))).toEqual(result);
  }
});

test("without auto-shrink, five voters stay five", () => {
  const script = experiments.formed(5, { seed: 1, settings: { "cluster.auto_shrink_voting_configuration": false } });
  for (const node of experiments.followersOf(script).slice(0, 2)) stop(script, node);
  expect(votersOf(script)).toHaveLength(5);
});

test("excluding an absent voter removes nobody; excluding a present one then leaves the leader alone", () => {
  const script = experiments.formed(3, { seed: 1 });
  const [present, absent] = experiments.followersOf(script);
  expect(votersOf(exclude(stop(script, absent), absent))).toEqual([1, 2, 3]);
  expect(votersOf(exclude(script, present))).toEqual([script.leader]);
});

test("excluding everyone changes nothing, and too many exclusions are refused", () => {
  const script = experiments.formed(3, { seed: 1 });
  expect(votersOf(exclude(script, 1, 2, 3))).toEqual([1, 2, 3]);
  expect(() => exclude(script.set({ "cluster.max_voting_config_exclusions": 1 }), 1, 2)).toThrow(/is 1/);
});

test("a timeout after the commit is success, and a member that stays behind is removed", () => {
  const patient = { "cluster.fault_detection.follower_check.retry_count": 100 };
  const script = experiments.formed(3, { seed: 1, settings: patient });
  script
    .do({ kind: "stop", node: experiments.followersOf(script)[0], frozen: true })
    .write()
    .wait(130_000);
  const [written] = framesOf(script, "clientWrite");
  const [removed] = framesOf(script, "removeMember");
  expect(repliesOf(script)).toEqual(["acknowledged"]);
  expect(removed.step.cause).toBe("lagging");
  expect(removed.clock - written.clock).toBeCloseTo(120_000, -2);
});

test("a node with a committed cluster UUID joins no other cluster", () => {
  const cluster = { ...plainCluster(2), bootstrapConfigurations: [[1], [2]] };
  const script = new Script(newScenario(cluster, [{ kind: "cut", senders: [1], receivers: [2] }]), { seed: 1 });
  script.wait(5_000).do({ kind: "heal" }).set({ "cluster.election.initial_timeout": 10_000, randomTimers: false });
  script.do({ kind: "restart", node: 2 }).wait(8_000);
  expect(script.simulation.server(2).role.formation().leader).toBe(1);
  expect(framesOf(script, "addMembers")).toEqual([]);
});

describe("trials", () => {
  const seeds = Array.from({ length: 40 }, (_, seed) => seed);
  const results = (trial, settings) => seeds.map((seed) => runTrial(trial, 3, { seed, settings }));
  const total = (list, field) => list.reduce((sum, result) => sum + (result[field] ?? 90_000), 0);

  test("pre-voting keeps a follower that lost its link from deposing the leader", () => {
    expect(results("cutFollower")).toEqual(seeds.map(() => ({ leaderless: 0, terms: 0 })));
    for (const { terms } of results("cutFollower", { preVoting: false })) expect(terms).toBeGreaterThan(0);
  });

  test("timers without randomness cost time and terms", () => {
    const [random, fixed] = [results("killLeader"), results("killLeader", { randomTimers: false })];
    expect(total(fixed, "terms")).toBeGreaterThan(total(random, "terms"));
    expect(total(fixed, "leaderless")).toBeGreaterThan(total(random, "leaderless"));
  });
});
