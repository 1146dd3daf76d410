import { expect, test } from "vitest";
import { BLANK_STATE } from "./clusterState";
import { init } from "./coordinationState";
import { handle } from "./handle";
import { setOf, sizeOf } from "./nodeSet";
import { withRules, withRulesOff } from "./params";
import { handlePreVoteRequest } from "./preVote";
import { REAL_RULES } from "./rules";

const all = setOf([1, 2, 3]);
const real = {
  nodes: all,
  eligible: all,
  initConfs: [all],
  strategy: "default",
  rules: REAL_RULES,
  rulesOff: new Set(),
};
const state = { ...BLANK_STATE, lastCommittedConfiguration: all, lastAcceptedConfiguration: all };
const node = { ...init(1, 1, state), startedJoinSinceLastReboot: true };
const message = { kind: "join", from: 2, to: 1, term: 1, lastAcceptedTerm: 0, lastAcceptedVersion: 0 };
const vote = { kind: "join", message };

test("a replaced guard decides in its place in the order, unless it is off", () => {
  const strict = withRules(real, { "join.acceptedTerm": () => false });
  expect(handle(real, node, vote).node.joinVotes).toBe(setOf([2]));
  expect(handle(strict, node, vote)).toBe("join.acceptedTerm");
  expect(handle(strict, { ...node, currentTerm: 2 }, vote)).toBe("join.sameTerm");
  expect(handle(withRulesOff(strict, ["join.acceptedTerm"]), node, vote)).toEqual(handle(real, node, vote));
});

test("a replaced election quorum elects, and covers a publication's voters, but does not commit", () => {
  const lax = withRules(real, { electionQuorum: (_, votes) => sizeOf(votes) >= 1 });
  expect(handle(real, node, vote).node.electionWon).toBe(false);
  const leader = handle(lax, node, vote).node;
  const write = { kind: "clientValue", state: { ...state, term: 1, version: 1 } };
  expect(handle(real, leader, write)).toBe("clientValue.votesCoverConfiguration");
  const response = { kind: "publishResponse", from: 2, to: 1, term: 1, version: 1 };
  expect(handle(lax, handle(lax, leader, write).node, { kind: "respond", message: response }).sent).toBeNull();
});

test("a replaced pre-vote check decides", () => {
  const lax = withRules(real, { "preVote.noOtherLeader": ({ leader }) => leader !== 2 });
  expect([2, 3].map((leader) => handlePreVoteRequest(lax, true, leader, 1))).toEqual(["preVote.noOtherLeader", null]);
});
