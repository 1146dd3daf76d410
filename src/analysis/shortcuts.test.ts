import { expect, test } from "vitest";
import { advanceAll } from "../engine/advance";
import { randomRun } from "../engine/randomRuns.testing";
import { firstFrame, lastFrame, paramsOf, replay } from "../engine/replay";
import { nodeOf } from "../model/cluster";
import { isCommitted } from "../model/sent";
import { plainCluster } from "../scenario/scenario";
import { elect, publishAndReplicate, split, startAgain } from "./nodeShortcuts";
import { pendingMessagesOf } from "./pendingMessages";
import { roleOf } from "./roles";
import { bootstrapAll, deliverUntilQuiet } from "./shortcuts";
import { freshValue } from "./values";

function play(size, ...shortcuts) {
  const cluster = plainCluster(size);
  const params = paramsOf(cluster);
  const steps = [];
  for (const shortcut of [bootstrapAll, ...shortcuts])
    steps.push(...shortcut(params, advanceAll(params, firstFrame(cluster), steps)));
  const run = replay({ cluster, steps });
  expect(run.frames.filter(({ outcome }) => outcome.type === "refused")).toEqual([]);
  const frame = lastFrame(run);
  return { frame, roles: cluster.nodes.map(({ id }) => roleOf(params, frame, id).name) };
}

const electing = (node) => (params, frame) => elect(params, frame, node);
const writing = (node) => (params, frame) =>
  publishAndReplicate(params, frame, { kind: "clientValue", node, state: { value: freshValue(frame) } });

test("electing and writing leave a leader, followers that have applied the value, and nothing in flight", () => {
  const { frame, roles } = play(5, electing(2), writing(2), writing(2));
  expect(roles).toEqual(["follower", "leader", "follower", "follower", "follower"]);
  expect(Object.values(frame.logs).map((log) => [log.state.value, log.appliedAt !== null])).toEqual(
    Array(5).fill(["b", true]),
  );
  expect(frame.traffic.inFlight.size).toBe(0);
});

test("shortcuts respect faults: a leader in a minority commits nothing", () => {
  const { frame } = play(5, electing(1), (params) => [split(params, [1, 2])], writing(1));
  expect(frame.cluster.nodes.map((node) => node.lastAcceptedState.value)).toEqual(["a", "a", "", "", ""]);
  expect(isCommitted(frame.cluster.sent, { term: 1, version: 1 })).toBe(false);
});

test("replicating brings a node that missed the election up to date", () => {
  const stop = () => [{ kind: "stop", node: 3 }];
  const { frame } = play(3, stop, electing(1), (params, frame) => startAgain(params, frame, 3), writing(1));
  expect(nodeOf(frame.cluster, 3)).toMatchObject({ currentTerm: 1, lastAcceptedState: { value: "a" } });
});

test("a stopped leader comes back without its leadership, and a frozen one with it", () => {
  const roleAfter = (frozen) =>
    play(
      3,
      electing(1),
      () => [{ kind: "stop", node: 1, frozen }],
      (params, frame) => startAgain(params, frame, 1),
    ).roles[0];
  expect([roleAfter(false), roleAfter(true)]).toEqual(["candidate", "leader"]);
});

test("delivering until quiet leaves nothing ready, from any random cluster", () => {
  let delivered = 0;
  for (let seed = 0; seed < 40; seed++) {
    const run = randomRun({ seed, size: 4, steps: 60, preVotes: true, periods: seed % 2 === 0 });
    const steps = deliverUntilQuiet(run.params, lastFrame(run));
    const { recent } = pendingMessagesOf(run.params, advanceAll(run.params, lastFrame(run), steps));
    expect(
      recent.filter(({ deliverability }) => deliverability === "ready"),
      `seed ${seed}`,
    ).toEqual([]);
    delivered += steps.length;
  }
  expect(delivered).toBeGreaterThan(100);
});
