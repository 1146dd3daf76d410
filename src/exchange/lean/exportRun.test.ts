import { expect, test } from "vitest";
import everyStep from "../../../fixtures/lean/every-step.json";
import { traceText } from "../../../fixtures/tlc/traces";
import { replay } from "../../engine/replay";
import { newScenario, plainCluster } from "../../scenario/scenario";
import { readLog } from "../tlc/log";
import { readTrace } from "../tlc/readTrace";
import { exportRun, firstUnprovableStep } from "./exportRun";

const lean = (scenario) => exportRun(replay(scenario), { title: scenario.title, describe: ({ step }) => step.kind });
const doubleVote = readTrace(readLog(traceText("double-vote.txt"))).scenario;

// `npm run check:lean` has Lean check these files.
test.each([
  ["every-step", everyStep],
  ["no-step", newScenario(plainCluster(1))],
])("the export of %s is its golden file", (name, scenario) =>
  expect(lean(scenario)).toMatchFileSnapshot(`../../../fixtures/lean/${name}.lean`),
);

test("only accepted steps of the model are proved, under their own numbers", () => {
  const accepted = replay(everyStep).frames.filter(({ outcome }) => outcome.type === "accepted");
  const proved = [...lean(everyStep).matchAll(/^theorem step(\d+)/gm)].map(([, number]) => Number(number));
  expect(proved).toEqual(accepted.map(({ index }) => index));
  expect(proved).not.toContain(8);
});

test("users' text cannot leave its comment or its string", () => {
  const text = '"\\\r\n#eval 1 -/ \u202e\ud800';
  const cluster = { ...plainCluster(1), nodes: [{ id: 1, name: text, state: { value: text } }] };
  const run = replay(newScenario(cluster, [{ kind: "restart", node: 1 }]));
  const lines = exportRun(run, { title: text, describe: () => text })
    .split(/[\r\n]/)
    .filter((line) => line.includes("#eval"));
  expect(lines.filter((line) => line.startsWith("-- "))).toHaveLength(3);
  expect(lines.filter((line) => !line.startsWith("-- "))).toEqual([
    expect.stringContaining(String.raw`value := "\"\\\u000d\u000a#eval 1 -/ \u202e\ud800" }`),
  ]);
});

test("a step that needs a rule off has no proof, and the run before it has one", () => {
  const { step, reason } = firstUnprovableStep(replay(doubleVote));
  expect(reason).toMatch(`Step ${step} has no proof: it happens only because the rule startJoin.higherTerm`);
  expect(() => lean(doubleVote)).toThrow(reason);
  const allOn = replay({ ...doubleVote, cluster: { ...doubleVote.cluster, rulesOff: [] } });
  expect(allOn.frames.find(({ outcome }) => outcome.type === "refused").index).toBe(step);
  expect(lean({ ...doubleVote, steps: doubleVote.steps.slice(0, step - 1) })).toContain(`Reachable P W${step - 1} :=`);
});
