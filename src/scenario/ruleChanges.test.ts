import { expect, test } from "vitest";
import { meetsGoal } from "../analysis/goals";
import { elect } from "../analysis/nodeShortcuts";
import { bootstrapAll } from "../analysis/shortcuts";
import { lastFrame, replay } from "../engine/replay";
import { firstUnprovableStep } from "../exchange/lean/exportRun";
import { addBranch, currentBranch, otherBranches, switchBranch } from "./branches";
import { setRuleText } from "./edits";
import { readScenarioFile, writeScenarioFile } from "./file";
import { newScenario, plainCluster } from "./scenario";

const after = (scenario, propose) => {
  const run = replay(scenario);
  return { ...scenario, steps: [...scenario.steps, ...propose(run.params, lastFrame(run))] };
};
const elected = after(after(newScenario(plainCluster(3)), bootstrapAll), (params, frame) => elect(params, frame, 1));
const withCluster = (fields) => ({ ...elected, cluster: { ...elected.cluster, ...fields } });
const reopened = (scenario) => readScenarioFile(writeScenarioFile(scenario));
const electedAt = (scenario) => replay(scenario).frames.findIndex(({ milestone }) => milestone === "elected");
const ALONE = "sizeOf(votes) >= 1";

test("an edit changes its own branch alone, through a file too, and can be reset", () => {
  const edited = reopened(setRuleText(addBranch(elected, { steps: elected.steps }), "electionQuorum", ALONE));
  expect(electedAt(edited)).toBe(electedAt(elected) - 1);
  const main = reopened(switchBranch(edited, "Main"));
  expect([main.cluster, otherBranches(main)[0].rules]).toEqual([elected.cluster, { electionQuorum: ALONE }]);
  expect(currentBranch(setRuleText(edited, "electionQuorum", null)).rules).toBeUndefined();
});

test("the first step that needs an edit is marked, and the Lean export stops there", () => {
  const run = replay(withCluster({ rules: { electionQuorum: ALONE } }));
  expect(lastFrame(run).firstSkip).toEqual({ step: electedAt(elected) - 1, rule: "electionQuorum" });
  expect(firstUnprovableStep(run).reason).toContain("needs the edited rule electionQuorum");
  expect(
    firstUnprovableStep(replay(withCluster({ rules: { "join.sameTerm": "node.currentTerm == message.term" } }))),
  ).toBeNull();
});

test("an invariant is checked from the first cluster on, and names what breaks it", () => {
  const invariants = [
    { name: "one mover", holds: "nodes.filter(n => n.currentTerm > 0).length <= 1" },
    { name: "constructor", holds: "joins.length > 0" },
  ];
  const { frames } = replay(reopened(withCluster({ invariants })));
  const broken = (step) =>
    frames[step].audit.violations.map(({ property, since, witness }) => [property, since, witness.nodes]);
  expect([broken(0), broken(5), broken(7)]).toEqual([[["constructor", 0, []]], [], [["one mover", 6, [1, 2, 3]]]]);
});

test("an invariant or a goal that takes too much work is unknown, neither held nor broken", () => {
  const holds = `joins.every(j => ${"nodes.every(n => ".repeat(20)}true${")".repeat(21)}`;
  const frame = lastFrame(replay(withCluster({ invariants: [{ name: "slow", holds }] })));
  expect([frame.audit.violations, frame.audit.unchecked]).toEqual([[], [{ property: "slow", since: 5 }]]);
  for (const goal of [
    { kind: "where", holds },
    { kind: "violated", property: "slow" },
  ]) {
    expect([meetsGoal(frame, goal), meetsGoal(frame, { kind: "not", goal })]).toEqual([false, false]);
  }
});

test.each([
  [
    withCluster({ rules: { "join.sameTerm": "message.version > 0" } }),
    /join\.sameTerm\): at character 9, a vote has no field `version`/,
  ],
  [withCluster({ rules: { "join.sameterm": "true" } }), /Did you mean "join\.sameTerm"/],
  [withCluster({ invariants: [{ name: "election_safety", holds: "true" }] }), /another property is named/],
  [{ ...elected, search: { properties: ["one_leader"] } }, /"one_leader" is not allowed here/],
  [{ ...elected, search: { goal: { kind: "where", holds: "nodes.length" } } }, /where true or false is needed/],
])("a file with a bad expression or name is refused at its place (%#)", (scenario, message) => {
  expect(() => reopened(scenario)).toThrow(message);
});
