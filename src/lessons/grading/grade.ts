import { namesOf } from "../../explain/names";
import { type ChangedRules, changedRulesOf } from "../../explain/premises";
import { quotedRule } from "../../explain/rules/titles";
import { describeLimits, taskGoal } from "../../explain/tasks";
import { allBranches } from "../../scenario/branches";
import { InputError } from "../../scenario/inputError";
import { findLinks } from "../../scenario/link";
import type { Scenario, Step } from "../../scenario/scenario";
import { counted, listed } from "../../scenario/text";
import { judgeTask } from "../assignment/judge";
import { notOneTask, type Problem, problemAt } from "../assignment/problems";
import { isAssignment, type PageOf, pagesOf } from "../pages";
import { isScenarioFile, NO_LINK, type Submission, scenarioIn } from "./submission";

export type Exercise = Problem<PageOf<"task">>;

/** From best to worst. */
export const RESULTS = ["solved", "not solved", "not the exercise", "unreadable"] as const;

interface Verdict {
  readonly result: (typeof RESULTS)[number];
  /** The learner's own steps, up to the one that meets the goal. */
  readonly solution?: readonly Step[];
  readonly remark: string;
}

export interface Grade extends Omit<Verdict, "solution"> {
  /** Its place among the answers, from 1. */
  readonly number: number;
  readonly name: string;
  readonly file?: string;
  readonly columns?: Submission["columns"];
  readonly steps: number | null;
  /** The fragment that opens the answer; null for a file, or a link that cannot be read. */
  readonly link: string | null;
}

/** An exercise's one task is solved or not. An assignment, or a rule task alone, is graded in points. */
export const isExercise = (scenario: Scenario): boolean =>
  !isAssignment(scenario) && pagesOf(scenario).some(({ kind }) => kind === "task");

export function exerciseOf(scenario: Scenario): Exercise {
  if (isAssignment(scenario)) throw new InputError("This is an assignment, which `gradeAssignment` grades.");
  const tasks = pagesOf(scenario).filter((page) => page.kind === "task");
  const [task] = tasks;
  if (!task || tasks.length > 1) throw notOneTask(tasks.length);
  return problemAt(scenario, task, pagesOf(scenario).indexOf(task));
}

export function describeExercise({ page: task, opening: { setup, steps } }: Exercise): string {
  const changes = Object.entries(changedRulesOf(task)).flatMap(([how, ids]: [string, ChangedRules["edited"]]) =>
    ids.length > 0 ? `${listed(ids.map(quotedRule))} ${how}` : [],
  );
  const rules = changes.join(", ") || "every rule on";
  const names = namesOf(setup);
  const ruledOut = describeLimits(task.limits, names);
  const limit = ruledOut.length > 0 ? ` Ruled out: ${ruledOut.join("; ")}.` : "";
  return `Goal: ${taskGoal(task.goal, names)}.${limit} ${counted(setup.nodes.length, "node")}, ${rules}, ${counted(steps.length, "opening step")}.`;
}

function judge(exercise: Exercise, answer: Scenario | null): Verdict {
  if (!answer) return { result: "not solved", remark: NO_LINK };
  const runs = allBranches(answer);
  const { result, solution, remark } = judgeTask(exercise, { number: 0, cluster: answer.cluster, runs });
  return { result: result as Verdict["result"], solution, remark };
}

/** One grade for each submission, in order. A bad one never stops the rest. */
export async function* gradesOf(exercise: Exercise, submissions: readonly Submission[]): AsyncGenerator<Grade> {
  const firstWith = new Map<string, string>();
  for (const [at, submission] of submissions.entries()) {
    const { name, text, file, columns } = submission;
    const about = { number: at + 1, name, file, columns };
    try {
      const { result, solution, remark } = judge(exercise, await scenarioIn(submission));
      const steps = solution && JSON.stringify(solution.map((step) => ({ ...step, note: undefined, at: undefined })));
      const twin = steps && firstWith.get(steps);
      if (steps && !twin) firstWith.set(steps, `answer ${at + 1}${name && ` (${name})`}`);
      const remarks = twin ? `${remark} The same steps as ${twin}.`.trim() : remark;
      const link = isScenarioFile(text) ? null : (findLinks(text)[0] ?? null);
      yield { ...about, result, steps: solution?.length ?? null, remark: remarks, link };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { ...about, result: "unreadable", steps: null, remark: error.message, link: null };
    }
  }
}
