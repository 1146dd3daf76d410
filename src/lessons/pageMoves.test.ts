import { expect, test } from "vitest";
import { newScenario, plainCluster } from "../scenario/scenario";
import { movedTo } from "./pageMoves";

const steps = (...terms) => terms.map((term) => ({ kind: "seeTerm", node: 1, term }));
const endOf = (...terms) => ({ scenario: newScenario(plainCluster(1), steps(...terms)), cursor: terms.length });
const page = (kind) => ({ kind, text: "", steps: steps(1), outcome: steps(2, 3) });

test.each(["task", "question"])("a %s moved along its run ends where it did", (kind) => {
  expect(movedTo(page(kind), endOf()).outcome).toEqual(steps(1, 2, 3));
  expect(movedTo(page(kind), endOf(1, 2))).toMatchObject({ steps: steps(1, 2), outcome: steps(3) });
});

test("moved to another run, a task keeps its solution and a question plays nothing", () => {
  expect(movedTo(page("task"), endOf(9)).outcome).toEqual(steps(2, 3));
  expect(movedTo(page("question"), endOf(9)).outcome).toBeUndefined();
});
