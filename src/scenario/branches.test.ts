import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addBranch,
  branchAlone,
  branchNames,
  currentBranch,
  deleteBranch,
  forksOf,
  otherBranches,
  renameBranch,
  switchBranch,
} from "./branches";
import { readScenarioFile, writeScenarioFile } from "./file";
import { validateScenario } from "./format/validate";
import { LIMITS } from "./limits";
import { countSteps, newScenario, plainCluster } from "./scenario";

const steps = (...terms) => terms.map((term) => ({ kind: "seeTerm", node: 1, term }));
const MAIN = newScenario(plainCluster(2), steps(1, 2, 3));
const FORKED = addBranch(MAIN, { steps: steps(1, 9), rulesOff: ["join.sameTerm"] });
const linesOf = (scenario) =>
  Object.fromEntries(
    [currentBranch(scenario), ...otherBranches(scenario)].map(({ name, ...branch }) => [name, branch]),
  );

test("a new branch opens, and the old one is stored from where they part, with its own rules", () => {
  expect(FORKED).toMatchObject({ branch: "Branch 2", steps: steps(1, 9), cluster: { rulesOff: ["join.sameTerm"] } });
  expect(FORKED.branches).toEqual([{ name: "Main", sharedSteps: 1, steps: steps(2, 3), rulesOff: [] }]);
});

test("a branch with the same rules keeps the cluster itself, so that its run need not be replayed", () => {
  expect(addBranch(MAIN, { steps: steps(1) }).cluster).toBe(MAIN.cluster);
});

test("a branch alone is a scenario without the others", () => expect(branchAlone(FORKED, "Main")).toEqual(MAIN));

test("names stay distinct, within the limit, and in a natural order", () => {
  const long = "x".repeat(500);
  const scenario = ["Branch 10", "Main", long, long].reduce((all, name) => addBranch(all, { name, steps: [] }), FORKED);
  const stem = long.slice(0, LIMITS.nameLength - 4);
  expect(branchNames(scenario)).toEqual(["Main", "Branch 2", "Branch 10", "Main 2", stem, `${stem} 2`]);
});

test("renaming trims, avoids a taken name and ignores a blank one", () => {
  expect(branchNames(renameBranch(FORKED, "Main", " Safe "))).toEqual(["Branch 2", "Safe"]);
  expect(renameBranch(FORKED, "Branch 2", "Main").branch).toBe("Main 2");
  expect(renameBranch(FORKED, "Main", "  ")).toBe(FORKED);
});

test("deleting the open branch opens another, and the last one stays", () => {
  expect(deleteBranch(FORKED, "Branch 2")).toEqual(MAIN);
  expect(deleteBranch(MAIN, "Main")).toBe(MAIN);
});

test("one branch too many is refused", () => {
  const full = Array.from({ length: LIMITS.branches }).reduce((all) => addBranch(all, { steps: [] }), MAIN);
  expect(() => addBranch(full, { steps: [] })).toThrow("can have 100 other branches");
});

test("adding, switching and deleting change no other branch", () => {
  const branch = fc.record({
    steps: fc.array(fc.nat(1), { maxLength: 5 }).map((terms) => steps(...terms)),
    rulesOff: fc.subarray(["join.sameTerm", "commit.sameTerm"]),
  });
  const action = fc.tuple(fc.constantFrom("add", "add", "switch", "delete"), fc.nat(), branch);
  fc.assert(
    fc.property(fc.array(action, { maxLength: 20 }), (actions) => {
      let scenario = MAIN;
      const expected = linesOf(MAIN);
      for (const [kind, choice, added] of actions) {
        const names = branchNames(scenario);
        const name = names[choice % names.length];
        if (kind === "add") {
          scenario = addBranch(scenario, added);
          expected[currentBranch(scenario).name] = added;
        } else if (kind === "switch") {
          scenario = switchBranch(scenario, name);
          expect(currentBranch(scenario).name).toBe(name);
        } else if (names.length > 1) {
          scenario = deleteBranch(scenario, name);
          delete expected[name];
        }
        expect(linesOf(validateScenario(scenario))).toEqual(expected);
      }
    }),
    { seed: 9 },
  );
});

test("long branches share their steps, so that any of them can be opened within the limit", () => {
  const long = Array.from({ length: 30_000 }, (_, term) => steps(term)[0]);
  const scenario = [10, 29_000, 29_000, 20_000, 29_500].reduce(
    (all, fork, number) => addBranch(all, { steps: [...long.slice(0, fork), ...steps(1e6 + number)] }),
    newScenario(plainCluster(2), long),
  );
  for (const name of branchNames(scenario)) {
    const switched = switchBranch(scenario, name);
    expect(countSteps(switched)).toBeLessThan(30_000 + 10_000);
    expect(linesOf(switched)).toEqual(linesOf(scenario));
  }
  const early = switchBranch(scenario, "Branch 2");
  expect(countSteps(early)).toBe(30_005);
  expect([...forksOf(early).values()]).toEqual([10, 10, 10, 10, 10]);
  expect(linesOf(readScenarioFile(writeScenarioFile(early)))).toEqual(linesOf(scenario));
});

test("a branch can follow only an earlier one, and only as far as that goes", () => {
  const first = { name: "A", sharedSteps: 1, steps: steps(7) };
  const opened = (...branches) => validateScenario({ ...MAIN, branches });
  const second = { name: "B", follows: "A", sharedSteps: 2, steps: steps(8) };
  expect(linesOf(opened(first, second)).B.steps).toEqual(steps(1, 7, 8));
  expect(() => opened(second, first)).toThrow('no earlier entry of "branches" is named "A"');
  expect(() => opened(first, { ...second, sharedSteps: 3 })).toThrow("only 2 steps to share");
});
