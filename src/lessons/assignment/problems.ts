import { type Run, replay } from "../../engine/replay";
import type { RuleEdits } from "../../expressions/rules";
import { allBranches, type Branch } from "../../scenario/branches";
import { InputError } from "../../scenario/inputError";
import type { ClusterSetup, Scenario } from "../../scenario/scenario";
import { clusterOf, isAssignment, type Page, pageNumberOf, pagesOf } from "../pages";
import { isAttemptAt } from "../ruleTasks";
import { runsOn } from "./work";

export type ProblemPage = Exclude<Page, { kind: "narration" }>;

/** A problem as the teacher holds it. Its cluster, opening, rules, limits and key are never read from an answer. */
export interface Problem<Kind extends ProblemPage = ProblemPage> {
  /** Its page, from 0. */
  readonly number: number;
  readonly page: Kind;
  readonly points: number;
  /** The opening steps, replayed. */
  readonly opening: Run;
}

/** All that is read of what a student handed in for one problem. */
export interface Answer {
  /** Where the problem is in their copy. */
  readonly number: number;
  readonly cluster: ClusterSetup;
  readonly runs: readonly Branch[];
  readonly written?: RuleEdits;
  readonly choice?: number;
  readonly text?: string;
}

export const PROBLEM_KINDS = {
  reach: "Reach a goal",
  execution: "Build an execution",
  break: "Break it",
  rule: "Write or repair a rule",
  predict: "Predict",
  explain: "Explain",
} as const;

export type ProblemKind = keyof typeof PROBLEM_KINDS;

export function kindOf(page: ProblemPage): ProblemKind {
  if (page.kind === "task") return page.switchOff ? "break" : page.goal.kind === "execution" ? "execution" : "reach";
  return ({ ruleTask: "rule", question: "predict", explain: "explain" } as const)[page.kind];
}

export function problemAt<Kind extends ProblemPage>(scenario: Scenario, page: Kind, number: number): Problem<Kind> {
  const opening = replay({ cluster: clusterOf(scenario, page), steps: page.steps });
  return { number, page, points: page.points ?? 1, opening };
}

export const notOneTask = (count: number): InputError =>
  new InputError(`An exercise has one task, and this has ${count}. Give the link that you handed out.`);

/** An assignment's problems. An exercise has one, of one point: its task, or else its rule task. */
export function problemsOf(scenario: Scenario): Problem[] {
  const pages = pagesOf(scenario);
  const only = pages.some(({ kind }) => kind === "task") ? "task" : "ruleTask";
  const problems = pages.flatMap((page, number) =>
    page.kind !== "narration" && (isAssignment(scenario) || page.kind === only)
      ? problemAt(scenario, page, number)
      : [],
  );
  if (problems.length === 1 || isAssignment(scenario)) return problems;
  throw notOneTask(problems.length);
}

/** The teacher may have reordered or reworded the problems since they were handed out. */
function placeOf({ page, number }: Problem, teachers: Scenario, handedIn: Scenario): number {
  const [own, theirs] = [pagesOf(teachers), pagesOf(handedIn)];
  const isSame = (a: Page, b: Page | undefined): boolean => a.kind === b?.kind && a.text === b.text;
  if (isSame(page, theirs[number])) return number;
  const moved = theirs.findIndex((other) => isSame(page, other));
  if (moved >= 0) return moved;
  const isReworded =
    teachers.title === handedIn.title &&
    theirs[number]?.kind === page.kind &&
    !own.some((other) => isSame(other, theirs[number]));
  return isReworded ? number : -1;
}

/** A student's answer to one of the teacher's problems. Null if their copy does not have that problem. */
export function answerTo(problem: Problem, teachers: Scenario, handedIn: Scenario): Answer | null {
  const { page } = problem;
  const { chosen, written, explained } = handedIn.lesson ?? {};
  // An exercise is answered by any run, with or without its pages.
  const isExercise = !isAssignment(teachers);
  const number = isExercise ? problem.number : placeOf(problem, teachers, handedIn);
  const theirs = pagesOf(handedIn)[number];
  if (!theirs && !isExercise) return null;
  const isOpen = isExercise || number === pageNumberOf(handedIn);
  const isWriting = page.kind === "ruleTask" && isOpen && isAttemptAt(page, handedIn.cluster);
  const answer = {
    number,
    cluster: theirs && !isOpen ? clusterOf(handedIn, theirs) : handedIn.cluster,
    runs: isExercise ? allBranches(handedIn) : runsOn(handedIn, number),
    written: (isWriting ? handedIn.cluster.rules : written?.[number]) ?? undefined,
    text: explained?.[number] ?? undefined,
  };
  const choice = chosen?.[number];
  if (typeof choice !== "number" || page.kind !== "question" || theirs?.kind !== "question") return answer;
  // The choices, too, may have been reordered.
  const words = theirs.choices[choice];
  const moved = words === page.choices[choice] ? -1 : page.choices.indexOf(words ?? "");
  return { ...answer, choice: moved >= 0 ? moved : choice };
}
