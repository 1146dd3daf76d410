import { describe, expect, test } from "vitest";
import { readVectors } from "../../../fixtures/vectors/read";
import { brokenProperties } from "../../analysis/brokenProperties";
import { nodeOf } from "../../model/cluster";
import { preVoteResponseOf, sameResponse } from "../../model/preVote";
import { PRE_VOTE_RULE_IDS } from "../../model/ruleIds";
import { PRE_VOTE_THEOREM_IDS } from "../../properties/preVoteTheorems";
import { plainCluster } from "../../scenario/scenario";
import { advanceAll } from "../advance";
import { randomRun } from "../randomRuns.testing";
import { frameBefore, lastFrame, replay } from "../replay";
import { collectorOf, roundOf } from "./collector";

const bootstraps = [1, 2, 3].map((node) => ({ kind: "bootstrap", node, configuration: [1, 2, 3] }));
const open = { kind: "openRound", node: 3 };
const ask = (node) => ({ kind: "preVoteRequest", node, from: 3 });
const hear = (from, round?) => ({ kind: "preVoteResponse", node: 3, from, round });
const poll = (...nodes) => nodes.flatMap((node) => [ask(node), hear(node)]);
const follow = (node, leader) => ({ kind: "becomeFollower", node, leader });
const sicken = (node) => ({ kind: "setHealth", node, healthy: false });

const after = (steps, rulesOff = []) =>
  lastFrame(replay({ cluster: { ...plainCluster(3), rulesOff }, steps: [...bootstraps, ...steps] }));
const brokenIn = (frame) => brokenProperties(frame).map(({ property }) => property);

test("request steps match OpenSearch, in the term that they raise too", () => {
  for (const { healthy, leader, from, requestTerm, answered, maxTermSeen } of readVectors("pre-vote-requests.jsonl")) {
    const steps = [
      { kind: "startJoin", node: from, candidate: from, term: requestTerm },
      { kind: "setHealth", node: 9, healthy },
      ...(leader === null ? [] : [follow(9, leader)]),
      { kind: "openRound", node: from },
      { kind: "preVoteRequest", node: 9, from },
    ];
    const { sentEnvelopes, collectors } = lastFrame(replay({ cluster: plainCluster(9), steps }));
    expect([sentEnvelopes.length === 1, collectorOf(collectors, 9).maxTermSeen]).toEqual([answered, maxTermSeen]);
  }
});

test("the election starts above every term heard of, and its requests fly to every node", () => {
  const { outcome, sentEnvelopes } = after([
    { kind: "startJoin", node: 1, candidate: 1, term: 7 },
    open,
    ...poll(3, 1),
  ]);
  expect(outcome).toMatchObject({ result: "startsElection", electionTerm: 8 });
  expect(sentEnvelopes.map(({ delivery }) => delivery)).toEqual(
    [1, 2, 3].map((node) => ({ kind: "startJoin", node, candidate: 3, term: 8 })),
  );
});

test("an answer counts once, and only in its own round", () => {
  expect(after([open, ...poll(3, 3)]).outcome.result).toBe("recorded");
  expect(after([open, ask(1), open, ...poll(3), hear(1, 1)]).outcome.result).toBe("closed");
  expect(after([open, hear(1)]).outcome.rule).toBe("message.sent");
});

describe("each check protects its theorems", () => {
  const fresher = [1, 2].map((node) => ({ kind: "restart", node, state: { metadataVersion: 5 } }));
  test.each([
    ["round.startsOnce", [open, ...poll(3, 1, 2)], ["round_starts_once"]],
    ["round.open", [open, ...poll(3), { kind: "closeRound", node: 3 }, ...poll(1)], ["round_starts_once"]],
    ["round.quorum", [open, ...poll(3)], ["round_start_quorum", "preVote_then_election"]],
    ["round.notFresher", [...fresher, open, ...poll(3, 1)], ["round_entries", "preVote_then_election"]],
    ["preVote.noOtherLeader", [follow(1, 2), follow(2, 1), open, ...poll(3, 1)], ["no_disruption"]],
    ["preVote.healthy", [sicken(1), sicken(2), open, ...poll(3, 1)], ["no_disruption"]],
  ])("%s", (rule, steps, theorems) => {
    expect(brokenIn(after(steps))).toEqual([]);
    expect(brokenIn(after(steps, [rule]))).toEqual(theorems);
  });

  test("an answer that was fair when given disrupts nothing", () => {
    const steps = [open, ask(1), sicken(1), sicken(2), ask(1), ...poll(3), hear(1)];
    for (const rulesOff of [[], ["preVote.healthy"]]) {
      expect(after(steps, rulesOff)).toMatchObject({ outcome: { result: "startsElection" }, layerViolations: [] });
    }
  });
});

test("with every rule on, random rounds break no theorem and change no node", () => {
  const seen = {};
  const count = (event) => (seen[event] = (seen[event] ?? 0) + 1);
  for (let seed = 0; seed < 150; seed++) {
    const size = 2 + (seed % 4);
    const run = randomRun({ seed, size, steps: 400, nonEligible: size > 3 ? seed % 2 : 0, preVotes: true });
    expect(brokenIn(lastFrame(run)), `seed ${seed}`).toEqual([]);
    for (const frame of run.frames.filter(({ outcome }) => ["asked", "answered"].includes(outcome.type))) {
      const { outcome, cluster, step } = frame;
      if (cluster !== frameBefore(run, frame).cluster) count("changed");
      count(outcome.result ?? outcome.refusal);
      if (!outcome.electionTerm) continue;
      const { round } = roundOf(collectorOf(frame.collectors, step.node), outcome.round);
      const isUnchanged =
        round.clusterState === nodeOf(cluster, step.node).lastAcceptedState &&
        round.preVotesReceived.every(({ sender, response }) =>
          sameResponse(response, preVoteResponseOf(nodeOf(cluster, sender))),
        );
      if (!isUnchanged || run.setup.nodes[step.node - 1].eligible === false) continue;
      const senders = round.preVotesReceived.map(({ sender }) => sender);
      const votes = [
        ...[step.node, ...senders].map((node) => ({
          kind: "startJoin",
          node,
          candidate: step.node,
          term: outcome.electionTerm,
        })),
        ...senders.map((from) => ({ kind: "join", node: step.node, from, term: outcome.electionTerm })),
      ];
      expect(nodeOf(advanceAll(run.params, frame, votes).cluster, step.node).electionWon).toBe(true);
      count("elected");
    }
  }
  expect(seen.changed).toBeUndefined();
  for (const event of ["elected", "recorded", "fresher", "closed", "preVote.healthy", "preVote.noOtherLeader"]) {
    expect(seen[event], event).toBeGreaterThan(100);
  }
});

test("with the checks off, random rounds break every one of the five", () => {
  const runs = PRE_VOTE_RULE_IDS.flatMap((rule) =>
    [1, 2, 3].map((seed) => randomRun({ seed, steps: 400, preVotes: true, rulesOff: [rule] })),
  );
  expect(new Set(runs.map(lastFrame).flatMap(brokenIn))).toEqual(new Set(PRE_VOTE_THEOREM_IDS));
});
