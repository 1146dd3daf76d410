import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replay } from "../../engine/replay";
import { onThisThread } from "../../library/thread";
import { linkTo, readLink } from "../../scenario/link";
import { check } from "../../search/check";
import { builtInAt } from "../addresses";
import { judgeRule } from "../assignment/judge";
import { problemAt } from "../assignment/problems";
import { asDraft } from "../drafts";
import { openInput } from "../openInput";
import { pagesOf, withLesson } from "../pages";
import { countsVote, stops } from "../parts";
import { CHALLENGES } from ".";
import { parOf } from "./par";
import { challengeIn, editsBetween, puzzleOf, scoreRun, showOff } from "./score";
import { buildChallenge } from "./script";

const RUNS = CHALLENGES.filter(({ puzzle }) => puzzle.kind === "task");
const REPAIRS = CHALLENGES.filter(({ puzzle }) => puzzle.kind === "ruleTask");
const BEHIND = CHALLENGES.find(({ id }) => id === "behind");

const checker = (request) => check(request, { method: "exhaustive", megabytes: 200, spawn: onThisThread });
const throughLink = async (scenario) => (await readLink(await linkTo({ scenario, cursor: 0 }, ""))).scenario;

test.each(RUNS)("$id is solved at par, also once it is shown off by a link", async (challenge) => {
  const par = parOf(challenge);
  const shown = await throughLink(showOff(challenge, par));
  expect(challengeIn(shown)).toBe(challenge);
  expect(scoreRun(pagesOf(shown)[0], replay(shown))?.score).toBe(par.score);
  expect(scoreRun(puzzleOf(challenge), replay(buildChallenge(challenge)))).toBeNull();
});

test.each(REPAIRS)("$id is repaired at par, and each planted fault is caught", async (challenge) => {
  const problem = problemAt(buildChallenge(challenge), puzzleOf(challenge), 0);
  const causeOf = async (written) => (await judgeRule(problem, { written }, checker)).cause;
  const faults = Object.keys(challenge.repair);
  expect(parOf(challenge).score).toBe(faults.length);
  expect(await causeOf(parOf(challenge).path.rules)).toBe("solved");
  const causes = [];
  for (const rule of faults)
    causes.push(await causeOf({ ...challenge.repair, [rule]: `(${problem.page.rules[rule]})` }));
  expect(causes).toEqual(["unsafe", "stuck"].slice(0, faults.length));
});

test.each(CHALLENGES)("$id opens at its address, with no step refused", async ({ id }) => {
  const position = await openInput(`#challenge/${id}`);
  expect(await builtInAt(position)).toEqual({ fragment: `#challenge/${id}`, isUnchanged: true });
  expect(replay(position.scenario).frames.filter(({ outcome }) => outcome.type === "refused")).toEqual([]);
});

test("faults and refused steps are free, and steps after the goal do not count", () => {
  const [task, { path, score }] = [puzzleOf(BEHIND), parOf(BEHIND)];
  const free = [countsVote(1, 3, 7), stops(2), { kind: "start", node: 2 }];
  const steps = [...path.steps.toSpliced(task.steps.length, 0, ...free), { kind: "restart", node: 1 }];
  const scored = scoreRun(task, replay({ ...buildChallenge(BEHIND), steps }));
  expect([scored.score, scored.path.steps]).toEqual([score, steps.slice(0, -1)]);
});

test("a copy with another goal, opening or cluster is not the challenge, and one with other words is", () => {
  const scenario = buildChallenge(BEHIND);
  const withPage = (change) => withLesson(scenario, { pages: [{ ...puzzleOf(BEHIND), ...change }] });
  expect(challengeIn(withPage({ text: "Reworded." }))).toBe(BEHIND);
  for (const other of [
    withPage({ goal: { kind: "leads" } }),
    withPage({ steps: [] }),
    withPage({ rulesOff: ["join.acceptedTerm"] }),
    { ...scenario, cluster: { ...scenario.cluster, strategy: { needsVoteOf: 3 } } },
    withLesson(scenario, { challenge: "constructor" }),
    asDraft(scenario),
  ]) {
    expect(challengeIn(other)).toBeNull();
  }
});

test.each([
  ["a.b<=c", " a.b <= c ", 0],
  ["a.b <= c", "a.b === c", 1],
  ["a.b <= c", "a.d.e <= c", 1],
  ["a < b", "(a < b) && c", 4],
])("from %s to %s is %d edits", (from, to, edits) => expect(editsBetween(from, to)).toBe(edits));

test("the manual lists each par, and whether it is proven", () => {
  const rows = [
    ...readFileSync("docs/challenges.md", "utf8").matchAll(/^\| `(.+?)` .*\| (\d+) \w+ +\| (yes|no) +\|/gm),
  ];
  expect(rows.map(([, id, score, proven]) => [id, Number(score), proven === "yes"])).toEqual(
    CHALLENGES.map((challenge) => [challenge.id, parOf(challenge).score, parOf(challenge).isProven]),
  );
});
