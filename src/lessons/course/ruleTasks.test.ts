import { describe, expect, test } from "vitest";
import { brokenProperties } from "../../analysis/brokenProperties";
import { meetsGoal } from "../../analysis/goals";
import { lastFrame, replay } from "../../engine/replay";
import { describeOverlap } from "../../explain/overlap";
import { keyId } from "../../model/clusterState";
import { branchNames } from "../../scenario/branches";
import { setRulesOff, setRuleText } from "../../scenario/edits";
import { validateScenario } from "../../scenario/format/validate";
import { runJob } from "../../search/jobs.testing";
import { requestsWithin } from "../../search/ruleAnswers";
import { openPageOf, pagesOf, withLesson } from "../pages";
import { hasLeftPage, returnToPage, turnTo } from "../reading";
import { isAwaitingTask, writeRules } from "../ruleTasks";
import { handout, holdsAttempt, isTeachersCopy } from "../sharing";
import { fromTheStart } from "../shown";
import { COURSE } from ".";
import { flexibleQuorums, sizes } from "./flexibleQuorums";
import { buildLesson } from "./script";
import { counting, votingRule } from "./votingRule";

const at = (script, page) => turnTo(buildLesson(script), page - 1);
const atTask = (script) => at(script, script.pages.findIndex(({ kind }) => kind === "ruleTask") + 1);
const written = (scenario, texts) => writeRules(scenario, openPageOf(scenario), texts);

/** The property that a search breaks, or null once it has covered the task's bounds. */
function broken(script, texts, question) {
  const scenario = written(atTask(script), texts);
  const { steps, bounds } = openPageOf(scenario);
  const request = requestsWithin({ cluster: scenario.cluster, steps }, bounds)[question];
  const { finding, covered } = runJob(
    { kind: "exhaustive", request, reduces: true, mayGiveUp: false },
    (status) => status.finding,
  );
  expect(finding ?? covered).toBeTruthy();
  return finding?.property ?? null;
}

test.each(COURSE.filter(({ pages }) => pages.some(({ kind }) => kind === "ruleTask")))(
  "$title: the rule task starts unsafe, and its solution passes",
  (script) => {
    const { rules, solution } = openPageOf(atTask(script));
    expect(broken(script, rules, "isSafe")).not.toBeNull();
    expect([broken(script, solution, "isSafe"), broken(script, solution, "stillWorks")]).toEqual([null, null]);
  },
);

describe("the voting rule", () => {
  const NAMES = {
    T: "message.lastAcceptedTerm",
    V: "message.lastAcceptedVersion",
    t: "node.lastAcceptedState.term",
    v: "node.lastAcceptedState.version",
  };
  const rule = (short) => counting(short.replace(/\b[TVtv]\b/g, (name) => NAMES[name]));

  test.each([
    "V <= v",
    "T <= t",
    "T < t || V <= v",
    "T <= t || V <= v",
    "T + V <= t + v",
    "V < v || (V === v && T <= t)",
  ])("%s loses a commit", (short) => expect(broken(votingRule, rule(short), "isSafe")).toBe("leader_completeness"));

  test.each([
    "false",
    "T <= t && V <= v",
    "T === t && V <= v",
    "T < t || (T === t && V < v)",
    "T < t || (T === t && V === v)",
  ])("%s keeps a majority from electing", (short) =>
    expect(broken(votingRule, rule(short), "stillWorks")).toBe("election_possible"),
  );

  test("a rule that is written otherwise passes too, and false is safe", () => {
    const other = rule("T === t ? !(V > v) : t > T");
    expect([broken(votingRule, other, "isSafe"), broken(votingRule, other, "stillWorks")]).toEqual([null, null]);
    expect(broken(votingRule, rule("false"), "isSafe")).toBeNull();
  });

  test("the narration tells its run", () => {
    const [first, last] = [1, 7].map((page) => lastFrame(replay(at(votingRule, page))));
    expect(first.cluster.nodes.map((node) => keyId(node.lastAcceptedState))).toEqual(["1.2", "2.1", "2.1"]);
    expect(["a", "b", "c"].map((value) => meetsGoal(first, { kind: "committed", value }))).toEqual([
      false,
      false,
      true,
    ]);
    expect(meetsGoal(last, { kind: "leads", node: 2, term: 3 })).toBe(true);
  });
});

describe("flexible quorums", () => {
  const PAIRS = [1, 2, 3, 4].flatMap((toElect) => [1, 2, 3, 4].map((toCommit) => [toElect, toCommit]));
  const overlap = (first, second) => describeOverlap(4, first, second).startsWith("share");

  test.each(PAIRS)("%i and %i: safe just if both pairs overlap, and working just without a 4", (toElect, toCommit) => {
    const isSafe = broken(flexibleQuorums, sizes(toElect, toCommit), "isSafe") === null;
    expect(isSafe).toBe(overlap(toElect, toCommit) && overlap(toElect, toElect));
    if (!isSafe) return;
    const works = broken(flexibleQuorums, sizes(toElect, toCommit), "stillWorks") === null;
    expect(works).toBe(toElect === 3 && [2, 3].includes(toCommit));
  });

  test("the narration tells its run", () => {
    const [first, second, last] = [1, 2, 7].map((page) => lastFrame(replay(at(flexibleQuorums, page))));
    expect([first, second].map((frame) => meetsGoal(frame, { kind: "committed", value: "a" }))).toEqual([false, true]);
    for (const frame of [second, last]) expect(brokenProperties(frame)).toEqual([]);
    expect(meetsGoal(last, { kind: "leads", node: 2 })).toBe(true);
    expect(last.cluster.nodes[1].lastAcceptedState.value).toBe("a");
  });
});

test("the real voting rule is withheld up to its task, except from the lesson's author", () => {
  const withheld = (scenario) =>
    ["join.acceptedTerm", "join.acceptedVersion", "join.bootstrapped"].filter((rule) => isAwaitingTask(scenario, rule));
  for (const page of [2, 4])
    expect(withheld(at(votingRule, page))).toEqual(["join.acceptedTerm", "join.acceptedVersion"]);
  expect(withheld(at(votingRule, 5))).toEqual([]);
  expect(withheld(withLesson(atTask(votingRule), { draft: true }))).toEqual([]);
});

describe("a written rule", () => {
  const task = atTask(votingRule);
  const { page } = task.lesson;
  const mine = counting("message.lastAcceptedVersion <= 1");

  test("is there again after any other page, wherever it was typed, and leaves no branch", () => {
    for (const typed of [
      written(task, mine),
      setRuleText(task, "join.acceptedVersion", mine["join.acceptedVersion"]),
    ]) {
      expect(hasLeftPage(typed)).toBe(false);
      for (const other of pagesOf(task).keys()) {
        const back = turnTo(validateScenario(JSON.parse(JSON.stringify(turnTo(typed, other)))), page);
        expect([back.cluster.rules, back.steps, branchNames(back)]).toEqual([mine, task.steps, ["Main"]]);
      }
    }
  });

  test("stays as it started once it is taken back", () => {
    const reset = written(turnTo(turnTo(written(task, mine), 0), page), counting("true"));
    expect(turnTo(turnTo(reset, 0), page).cluster.rules).toEqual(counting("true"));
  });

  test("is no attempt beside another change, and the way back keeps it", () => {
    const typed = written(task, mine);
    for (const left of [setRulesOff(typed, ["join.sameTerm"]), setRuleText(typed, "join.acceptedTerm", null)]) {
      expect(hasLeftPage(left)).toBe(true);
      expect(returnToPage(left).cluster).toEqual(typed.cluster);
    }
  });

  test("and a solution stay out of an exercise's handout", () => {
    const exercise = withLesson(written(task, mine), { exercise: true });
    const given = handout(exercise);
    expect([exercise, given].map(isTeachersCopy)).toEqual([true, false]);
    expect(JSON.stringify(given)).not.toMatch(/solution|written|<= 1/);
    expect([given, written(turnTo(given, page), mine)].map(holdsAttempt)).toEqual([false, true]);
    expect(fromTheStart(exercise).lesson.written).toBeUndefined();
  });
});
