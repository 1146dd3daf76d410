import { expect, test } from "vitest";
import { lastFrame, paramsOf, replay } from "../engine/replay";
import { nodeOf } from "../model/cluster";
import { newScenario, plainCluster } from "../scenario/scenario";
import { editsOf, isInUse, RULE_PRESETS, settingIn } from "./rulePresets";

const preset = (id) => RULE_PRESETS.find((other) => other.id === id);
const initial = (id) => editsOf(preset(id), paramsOf(plainCluster(3)));

function ending(rules, steps, size = 3) {
  const configuration = Array.from({ length: size }, (_, at) => at + 1);
  const bootstraps = configuration.map((node) => ({ kind: "bootstrap", node, configuration }));
  return lastFrame(replay(newScenario({ ...plainCluster(size), rules }, [...bootstraps, ...steps])));
}

const elect = (node, term, voters) => [
  ...voters.map((voter) => ({ kind: "startJoin", node: voter, candidate: node, term })),
  ...voters.map((from) => ({ kind: "join", node, from, term })),
];

const write = (node, term, version, acceptors) => [
  { kind: "clientValue", node, state: { value: `${term}.${version}` } },
  ...acceptors.flatMap((acceptor) => [
    { kind: "publish", node: acceptor, from: node, term, version },
    { kind: "respond", node, from: acceptor, term, version },
  ]),
];

const broken = (frame) => frame.firstViolations.map(({ property }) => property);

test("each preset is recognised once applied, in a cluster of any size", () => {
  for (const size of [1, 3, 7]) {
    const params = paramsOf(plainCluster(size));
    for (const applied of RULE_PRESETS) {
      const rules = editsOf(applied, params);
      expect(RULE_PRESETS.filter((other) => isInUse(other, rules, paramsOf({ ...plainCluster(size), rules })))).toEqual(
        [applied],
      );
    }
  }
});

test("flexible quorums elect and commit on exactly the chosen numbers", () => {
  const [election, publication] = preset("flexible-quorums").rules;
  const first = (count) => [1, 2, 3, 4, 5].slice(0, count);
  for (const toElect of first(5))
    for (const toCommit of first(5)) {
      const rules = { electionQuorum: election.text(toElect), publishQuorum: publication.text(toCommit) };
      expect(settingIn(rules, publication, paramsOf(plainCluster(5)))).toBe(toCommit);
      for (const count of first(5)) {
        expect(nodeOf(ending(rules, elect(1, 1, first(count)), 5).cluster, 1).electionWon).toBe(count >= toElect);
        const { outcome } = ending(rules, [...elect(1, 1, first(5)), ...write(1, 1, 1, first(count))], 5);
        expect(outcome.sent?.kind === "applyCommit").toBe(count >= toCommit);
      }
    }
  // The answer to its question: a term has no owner here, so two elections must overlap too.
  const rules = { electionQuorum: election.text(1), publishQuorum: publication.text(3) };
  expect(broken(ending(rules, [...elect(1, 1, [1]), ...elect(2, 1, [2])]))).toContain("election_safety");
});

test("a witness votes and acknowledges but never leads, so nobody can take over from the only other holder", () => {
  const committed = [...elect(1, 1, [1, 3]), ...write(1, 1, 1, [1, 3])];
  expect(ending(initial("witness"), committed).milestone).toBe("committed");
  const leads = (rules, node) =>
    nodeOf(ending(rules, [...committed, ...elect(node, 2, [2, 3])]).cluster, node).electionWon;
  expect([leads(initial("witness"), 2), leads(initial("witness"), 3), leads({}, 3)]).toEqual([false, false, true]);
});

test("with versions only, a higher version from an earlier term wins and loses a commit", () => {
  const steps = [
    ...elect(1, 1, [1, 2]),
    ...write(1, 1, 1, [1]),
    ...write(1, 1, 2, [1]),
    ...elect(2, 2, [2, 3]),
    ...write(2, 2, 1, [2, 3]),
    ...elect(1, 3, [1, 3]),
    ...write(1, 3, 3, [1]),
  ];
  expect(broken(ending(initial("versions-only"), steps))).toContain("leader_completeness");
  expect(broken(ending({}, steps))).toEqual([]);
});

test("with no gaps, a node that missed a state refuses the next", () => {
  const steps = [...elect(1, 1, [1, 2, 3]), ...write(1, 1, 1, [1, 2]), ...write(1, 1, 2, [1])];
  const outcomeAt = (rules, node) =>
    ending(rules, [...steps, { kind: "publish", node, from: 1, term: 1, version: 2 }]).outcome.type;
  expect([outcomeAt(initial("no-gaps"), 2), outcomeAt(initial("no-gaps"), 3), outcomeAt({}, 3)]).toEqual([
    "accepted",
    "refused",
    "accepted",
  ]);
});
