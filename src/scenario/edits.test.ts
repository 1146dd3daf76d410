import { describe, expect, test } from "vitest";
import { addBranch, branchNames, switchBranch } from "./branches";
import { deleteStep, moveStep, setNote, setRulesOff } from "./edits";
import { newScenario, plainCluster } from "./scenario";
import { takeSteps } from "./takeSteps";
import { setTitle } from "./title";

const steps = (...terms) => terms.map((term) => ({ kind: "seeTerm", node: 1, term }));
const MAIN = newScenario(plainCluster(2), steps(1, 2, 3));
const FORKED = addBranch(MAIN, { steps: steps(1, 2, 9) });
const at = (cursor, scenario = MAIN) => ({ scenario, cursor });

describe("taking steps", () => {
  test("at the end appends them", () => {
    expect(takeSteps(at(3), steps(4, 5))).toEqual(at(5, { ...MAIN, steps: steps(1, 2, 3, 4, 5) }));
  });

  test("in the past follows the same future, and keeps its notes", () => {
    const noted = setNote(MAIN, 2, "here");
    expect(takeSteps(at(1, noted), steps(2))).toEqual(at(2, noted));
    expect(takeSteps(at(1, noted), steps(2, 3, 4)).scenario.steps).toEqual([...noted.steps, ...steps(4)]);
  });

  test("in the past makes a branch, and loses no future", () => {
    expect(takeSteps(at(2), steps(9))).toEqual(at(3, FORKED));
  });

  test("a branch keeps the notes of the steps that it repeats, from whichever branch has them", () => {
    const notesAfter = (scenario, taken) => takeSteps(at(0, scenario), taken).scenario.steps.map(({ note }) => note);
    const noted = setNote(setNote(MAIN, 1, "one"), 3, "three");
    expect(notesAfter(noted, steps(1, 7, 3))).toEqual(["one", undefined, undefined]);
    const aside = addBranch(noted, { steps: steps(8) });
    expect(notesAfter(aside, steps(1, 2, 3, 4))).toEqual(["one", undefined, "three", undefined]);
  });

  test("returns to a branch that took them, unless its rules differ", () => {
    expect(takeSteps(at(2, FORKED), steps(3))).toEqual(at(3, switchBranch(FORKED, "Main")));
    const { scenario } = takeSteps(at(2, setRulesOff(FORKED, ["join.sameTerm"])), steps(3));
    expect(branchNames(scenario)).toEqual(["Main", "Branch 2", "Branch 3"]);
  });
});

test("deleting a step moves the cursor back only if it was at or past that step", () => {
  expect([1, 2, 3].map((cursor) => deleteStep(at(cursor), 2).cursor)).toEqual([1, 1, 2]);
  expect(deleteStep(at(0), 2).scenario.steps).toEqual(steps(1, 3));
});

test("a moved step takes the cursor with it, and cannot leave the run", () => {
  expect(moveStep(at(1), 1, 3)).toEqual(at(3, { ...MAIN, steps: steps(2, 3, 1) }));
  for (const to of [0, 4]) expect(moveStep(at(1), 1, to)).toEqual(at(1));
});

test.each([
  ["deleting a shared step", deleteStep(at(0, FORKED), 1).scenario],
  ["moving a shared step", moveStep(at(0, FORKED), 1, 3).scenario],
  ["switching a rule", setRulesOff(FORKED, ["join.sameTerm"])],
])("%s leaves the other branch alone", (_, edited) => {
  expect(edited).not.toEqual(FORKED);
  expect(switchBranch(edited, "Main")).toMatchObject({ steps: MAIN.steps });
  expect(switchBranch(edited, "Main").cluster).toEqual(MAIN.cluster);
});

test("a note on a shared step shows in both branches, and an empty one is removed", () => {
  const noted = setNote(FORKED, 1, "why");
  expect(switchBranch(noted, "Main").steps[0].note).toBe("why");
  expect(setNote(noted, 1, "")).toStrictEqual(FORKED);
});

test("rules are stored in their own order, once each", () => {
  const { cluster } = setRulesOff(MAIN, ["commit.sameTerm", "join.sameTerm", "commit.sameTerm"]);
  expect(cluster.rulesOff).toEqual(["join.sameTerm", "commit.sameTerm"]);
  expect(setRulesOff({ ...MAIN, cluster }, [])).toStrictEqual(MAIN);
});

test("an empty title is removed", () => {
  expect(setTitle(MAIN, "A").title).toBe("A");
  expect(setTitle(setTitle(MAIN, "A"), "")).toStrictEqual(MAIN);
});
