import { expect, test } from "vitest";
import { replay } from "../engine/replay";
import { deleteStep, moveStep } from "../scenario/edits";
import { newScenario, plainCluster, type Step } from "../scenario/scenario";
import { divergenceOf, newlyRefused } from "./differences";

const cluster = plainCluster(3);
const vote = (node, candidate): Step => ({ kind: "startJoin", node, candidate, term: 1 });
const steps: Step[] = [
  { kind: "bootstrap", node: 1, configuration: [1, 2, 3] },
  vote(2, 1),
  vote(2, 3),
  vote(1, 1),
  { kind: "join", node: 1, from: 2, term: 1 },
];
const run = replay({ cluster, steps });

test.each([
  ["nowhere, for a note", { steps: steps.with(1, { ...vote(2, 1), note: "!" }) }, null],
  ["at a different step", { steps: steps.with(3, vote(3, 1)) }, { step: 4, by: "step" }],
  ["where one ends", { steps: steps.slice(0, 2) }, { step: 3, by: "end" }],
  ["where a rule decides", { cluster: { ...cluster, rulesOff: ["startJoin.higherTerm"] } }, { step: 3, by: "outcome" }],
] as const)("two runs part %s", (_, change, divergence) => {
  const other = replay({ cluster, steps, ...change });
  expect(divergenceOf(run, other)).toEqual(divergence);
  expect(divergenceOf(other, run)).toEqual(divergence);
});

test.each([
  [4, null, [4]],
  [3, null, []],
  [3, 2, [3, 5]],
  [3, 5, []],
  [5, 1, [1]],
])("moving step %i to %s newly refuses %j", (number, to, refused) => {
  const position = { scenario: newScenario(cluster, steps), cursor: 0 };
  const { scenario } = to === null ? deleteStep(position, number) : moveStep(position, number, to);
  expect(newlyRefused(run, replay(scenario), number, to)).toEqual(refused);
});
