import { expect, test } from "vitest";
import { plainCluster } from "../../scenario/scenario";
import { runJob } from "../../search/jobs.testing";
import { requestsWithin } from "../../search/ruleAnswers";
import { lastFrame, replay } from "../replay";
import { conclusionOf } from "./conclusions";

const BY_ONE = { "startJoin.higherTerm": "term === node.currentTerm + 1" };
const BOUNDS = { maxTerm: 2, maxVersion: 1, values: ["a"], maxMessages: 5 };

function isStuck(rules, allowsDetours) {
  const { stillWorks } = requestsWithin({ cluster: { ...plainCluster(3), rules }, steps: [] }, BOUNDS);
  const request = allowsDetours ? stillWorks : { ...stillWorks, allowsDetours };
  return runJob({ kind: "exhaustive", request, reduces: true }, () => false).finding !== null;
}

test.each([
  BY_ONE,
  {
    "join.bootstrapped":
      "isBootstrapped(node) && (message.from === node.localNode || has(node.joinVotes, node.localNode))",
  },
  {
    "respond.elected":
      "node.electionWon && (message.from === node.localNode || has(node.publishVotes, node.localNode))",
  },
])("with %j the proof's run fails, and the rules still work", (rules) => {
  expect([isStuck(rules, false), isStuck(rules, true)]).toEqual([true, false]);
});

test.each([
  { electionQuorum: "sizeOf(intersection(configuration, votes)) >= 3" },
  { publishQuorum: "sizeOf(intersection(configuration, votes)) >= 3" },
  { "startJoin.higherTerm": "term === 1 && node.currentTerm === 0" },
  { "join.acceptedTerm": "message.lastAcceptedTerm === node.lastAcceptedState.term" },
])("with %j no detour helps", (rules) => {
  expect(isStuck(rules, true)).toBe(true);
});

const BOOTSTRAP = { kind: "bootstrap", node: 1, configuration: [1, 2, 3] };
const ELECTION = { kind: "beginElection", node: 1, term: 3, voters: [1, 2] };

test("a period's goal is possible by way of lower terms", () => {
  const run = replay({ cluster: { ...plainCluster(3), rules: BY_ONE }, steps: [BOOTSTRAP, ELECTION] });
  const { period, cluster } = lastFrame(run);
  expect(conclusionOf("election_possible", run.params, period, cluster)).toMatchObject({ on: "steps", count: 8 });
});

test("after an operator's tool, a period does not meet hW", () => {
  const unmetAfter = (...steps) =>
    lastFrame(replay({ cluster: plainCluster(3), steps: [BOOTSTRAP, ...steps, ELECTION] })).period.hypotheses.flatMap(
      ({ id, holds }) => (holds ? [] : id),
    );
  expect(unmetAfter()).toEqual([]);
  expect(unmetAfter({ kind: "unsafeBootstrap", node: 1 })).toEqual(["hW"]);
});
