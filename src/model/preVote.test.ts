import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { BLANK_STATE, patched } from "./clusterState";
import { attemptDelay } from "./electionScheduler";
import { idsOf, setOf } from "./nodeSet";
import { closeRound, handlePreVoteRequest, handlePreVoteResponse, sendersOf, startRound } from "./preVote";
import { REAL_RULES } from "./rules";

const paramsWith = (eligible) => ({
  eligible: setOf(eligible),
  strategy: "default",
  rules: REAL_RULES,
  rulesOff: new Set(),
});

test("rounds do what OpenSearch's PreVoteCollector did", () => {
  const vectors = readVectors("pre-vote-rounds.jsonl");
  expect(vectors).toHaveLength(200);
  for (const [line, { node, state, events }] of vectors.entries()) {
    const params = paramsWith(events.filter((event) => event.eligible).map((event) => event.from));
    let round = startRound(patched(BLANK_STATE, state), node);
    for (const { kind, from, startsElection, maxTermSeen, votes, ...response } of events) {
      if (kind === "close") {
        round = closeRound(round);
        continue;
      }
      const handled = handlePreVoteResponse(params, round, { sender: from, response });
      round = handled.round;
      const outcome = [handled.result === "startsElection", handled.termSeen, idsOf(sendersOf(round))];
      expect(outcome, `line ${line + 1}`).toEqual([startsElection, maxTermSeen, votes]);
    }
  }
});

test("requests are refused as OpenSearch refused them", () => {
  const rules = { unhealthy: "preVote.healthy", otherLeader: "preVote.noOtherLeader" };
  const vectors = readVectors("pre-vote-requests.jsonl");
  expect(vectors).toHaveLength(60);
  for (const { healthy, leader, from, refusal } of vectors) {
    expect(handlePreVoteRequest(paramsWith([]), healthy, leader, from)).toBe(rules[refusal] ?? null);
  }
});

test("the scheduler waits as OpenSearch's ElectionSchedulerFactory did", () => {
  const vectors = readVectors("scheduler.jsonl");
  expect(vectors).toHaveLength(40);
  for (const { settings, attempts } of vectors) {
    const delays = attempts.map(({ random }, attempt) => attemptDelay(settings, attempt, BigInt(random)));
    expect(delays).toEqual(attempts.map(({ delay }) => delay));
  }
});
