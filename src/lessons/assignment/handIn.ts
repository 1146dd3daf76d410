import { type Branch, withBranches } from "../../scenario/branches";
import type { Scenario } from "../../scenario/scenario";
import { pagesOf, withLesson } from "../pages";
import { keepWritten } from "../ruleTasks";
import { handout } from "../sharing";
import { showing } from "../shown";
import { judgeRun, rankOf } from "./judge";
import { problemAt } from "./problems";
import { runsOn, storedRun } from "./work";

function bestRuns(scenario: Scenario): Branch[][] {
  return pagesOf(scenario).map((page, number) => {
    if (page.kind !== "task") return [];
    const problem = problemAt(scenario, page, number);
    return runsOn(scenario, number)
      .map((run) => ({ run, judgement: judgeRun(problem, run) }))
      .filter(({ judgement }) => judgement.cause !== "blank" && judgement.cause !== "different")
      .sort((a, b) => rankOf(a.judgement) - rankOf(b.judgement))
      .slice(0, 1)
      .map(({ run }) => run);
  });
}

/** What a student hands in, finished or not: the handout with their name, their answers, and each task's best run. */
export function handIn(open: Scenario): Scenario {
  const scenario = keepWritten(open);
  const { student, chosen, written, explained } = scenario.lesson ?? {};
  const [[first] = [], ...others] = bestRuns(scenario);
  const runs = [[], ...others.map((best) => best.map(storedRun))];
  const answer = withLesson(handout(scenario), { student: student?.trim(), chosen, written, explained, runs });
  return first ? withBranches(answer, first, []) : showing(answer, []);
}
