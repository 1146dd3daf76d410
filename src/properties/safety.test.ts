import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { randomFrames, randomRun } from "../engine/randomRuns.testing";
import { firstFrame, paramsOf, replay } from "../engine/replay";
import { isReconfiguring } from "../model/clusterState";
import { Random } from "../random/random";
import { plainCluster } from "../scenario/scenario";
import { CONJECTURE_ID } from "./catalogue";
import { incompatibleBootstraps } from "./notions";

const broken = (frames) =>
  frames.flatMap(({ audit }) => audit.violations.map(({ property }) => property)).filter((id) => id !== CONJECTURE_ID);

function eventsOf({ outcome, milestone, envelope }) {
  if (outcome.type !== "accepted") return [];
  const { input, node } = outcome;
  return [
    input.kind,
    milestone,
    envelope?.status === "handled" && "repeat",
    milestone === "elected" && node.lastAcceptedState.term > 0 && "failover",
    milestone === "elected" && isReconfiguring(node.lastAcceptedState) && "elected while reconfiguring",
    milestone === "committed" && isReconfiguring(node.lastAcceptedState) && "reconfigured",
  ];
}

test("with every rule on, no theorem or conjunct fails", () => {
  const seen = {};
  for (let seed = 0; seed < 240; seed++) {
    const size = 2 + (seed % 5);
    const { frames } = randomRun({ seed, size, steps: 300, nonEligible: seed % 3 === 0 ? 1 : 0 });
    expect(broken(frames), `seed ${seed}`).toEqual([]);
    for (const event of frames.flatMap(eventsOf)) seen[event] = (seen[event] ?? 0) + 1;
  }
  for (const event of ["elected", "committed", "failover", "repeat"]) expect(seen[event], event).toBeGreaterThan(400);
  for (const event of ["reconfigured", "elected while reconfiguring", "restart", "restartAny"]) {
    expect(seen[event], event).toBeGreaterThan(50);
  }
});

test("nor does any with several bootstrap configurations that are compatible", () => {
  let committing = 0;
  for (let seed = 0; seed < 200; seed++) {
    const random = new Random(seed);
    const configuration = () => [1 + random.below(4), ...random.subset([1, 2, 3, 4, 21], 0.5)];
    const setup = { ...plainCluster(4), bootstrapConfigurations: [configuration(), configuration()] };
    const params = paramsOf(setup);
    if (params.initConfs.length < 2 || incompatibleBootstraps(params)) continue;
    const frames = randomFrames(random, params, firstFrame(setup), 100);
    expect(broken(frames), `seed ${seed}`).toEqual([]);
    committing += Number(frames.some(({ milestone }) => milestone === "committed"));
  }
  expect(committing).toBeGreaterThan(50);
});

test("with rules off, a witness names some node, and only messages that were sent", () => {
  const violations = readVectors("rules-off.jsonl.gz")
    .flatMap(({ scenario }) => replay(scenario).frames)
    .flatMap(({ audit, cluster, index }) =>
      audit.violations.filter(({ since }) => since === index).map((violation) => ({ ...violation, cluster })),
    );
  expect(violations.length).toBeGreaterThan(400);
  for (const { property, witness, cluster } of violations) {
    expect(witness.nodes.length, property).toBeGreaterThan(0);
    for (const message of witness.messages) expect(cluster.sent.log.toArray(), property).toContainEqual(message);
  }
});
