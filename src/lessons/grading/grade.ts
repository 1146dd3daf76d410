import { fromJS, is } from "immutable";
import { firstFrame, paramsOf, type Run, replay } from "../../engine/replay";
import { namesOf } from "../../explain/names";
import { type ChangedRules, changedRulesOf } from "../../explain/premises";
import { RULE_TITLES } from "../../explain/rules";
import { describeRuledOut, taskGoal } from "../../explain/tasks";
import { currentBranch, otherBranches, sameAction, sharedLength } from "../../scenario/branches";
import { readScenarioFile } from "../../scenario/file";
import { InputError } from "../../scenario/inputError";
import { findLinks, readLink } from "../../scenario/link";
import { sameEdits, sameRulesOff, withRuleChanges } from "../../scenario/ruleChanges";
import type { ClusterSetup, Scenario, Step } from "../../scenario/scenario";
import { counted, formatCount, listed } from "../../scenario/text";
import { type PageOf, type Path, pagesOf } from "../pages";
import { ANSWER_STEPS, endingOf } from "../tasks";
import { isScenarioFile, type Submission } from "./submission";

/** The exercise as the teacher holds it. Of an answer, only the cluster, the rules and the steps are ever read. */
export interface Exercise {
  readonly task: PageOf<"task">;
  /** The opening steps, replayed. */
  readonly opening: Run;
}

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

export function exerciseOf(scenario: Scenario): Exercise {
  const tasks = pagesOf(scenario).filter((page) => page.kind === "task");
  const [task] = tasks;
  if (!task || tasks.length > 1) {
    throw new InputError(`An exercise has one task, and this has ${tasks.length}. Give the link that you handed out.`);
  }
  return { task, opening: replay({ cluster: withRuleChanges(scenario.cluster, task), steps: task.steps }) };
}

export function describeExercise({ task, opening: { setup, steps } }: Exercise): string {
  const changes = Object.entries(changedRulesOf(task)).flatMap(([how, ids]: [string, ChangedRules["edited"]]) =>
    ids.length > 0 ? `${listed(ids.map((id) => `“${RULE_TITLES[id]}”`))} ${how}` : [],
  );
  const rules = changes.join(", ") || "every rule on";
  const names = namesOf(setup);
  const ruledOut = (task.ruledOut ?? []).map((entry) => describeRuledOut(entry, names));
  const limit = ruledOut.length > 0 ? ` Ruled out: ${ruledOut.join("; ")}.` : "";
  return `Goal: ${taskGoal(task.goal, names)}.${limit} ${counted(setup.nodes.length, "node")}, ${rules}, ${counted(steps.length, "opening step")}.`;
}

/** All that decides how a cluster behaves, rules aside. The nodes' names do not. */
function behaviourOf(setup: ClusterSetup): unknown {
  const { nodes, eligible, strategy, initConfs } = paramsOf(setup);
  return fromJS([nodes, eligible, strategy, initConfs.toSorted(), firstFrame(setup).cluster.nodes]);
}

function judgeBranch({ task, opening }: Exercise, path: Path): Verdict {
  if (!sameRulesOff(path, task)) return { result: "not the exercise", remark: "Other rules are switched off." };
  if (!sameEdits(path, task)) return { result: "not the exercise", remark: "Its rules are edited otherwise." };
  const start = task.steps.length;
  const shared = sharedLength(task.steps, path.steps, sameAction);
  if (shared < start) {
    return shared === path.steps.length
      ? { result: "not solved", remark: "It stops before the task begins." }
      : { result: "not the exercise", remark: `Step ${shared + 1} of the opening is different.` };
  }
  if (path.steps.length === start) return { result: "not solved", remark: "It takes no step of its own." };
  const own = path.steps.slice(start, start + ANSWER_STEPS);
  const ending = endingOf(replay({ cluster: opening.setup, steps: [...task.steps, ...own] }, opening), task);
  if (ending?.type === "solved") return { result: "solved", solution: own.slice(0, ending.steps), remark: "" };
  if (ending?.type === "ruledOut") {
    const move = describeRuledOut(ending.entry, namesOf(opening.setup));
    return { result: "not solved", remark: `At its step ${ending.steps}, ${move}, which the task rules out.` };
  }
  const remark =
    own.length === ANSWER_STEPS
      ? `The goal is not met in the first ${formatCount(ANSWER_STEPS)} steps, and no more are judged.`
      : `The goal is not met in its ${counted(own.length, "step")}.`;
  return { result: "not solved", remark };
}

/** An answer is as good as its best branch, since a learner may share a run from any page or try. */
function judge(exercise: Exercise, answer: Scenario): Verdict {
  if (!is(behaviourOf(answer.cluster), behaviourOf(exercise.opening.setup))) {
    return { result: "not the exercise", remark: "The cluster is different." };
  }
  const rank = ({ result, solution }: Verdict): number =>
    RESULTS.indexOf(result) * 2 * ANSWER_STEPS + (solution?.length ?? 0);
  return otherBranches(answer).reduce(
    (best, branch) => {
      const verdict = judgeBranch(exercise, branch);
      if (rank(verdict) >= rank(best)) return best;
      return { ...verdict, remark: `In the branch “${branch.name}”. ${verdict.remark}`.trim() };
    },
    judgeBranch(exercise, currentBranch(answer)),
  );
}

async function judgeText(exercise: Exercise, text: string): Promise<Verdict> {
  if (text.trim() === "") return { result: "not solved", remark: "No link was handed in." };
  return judge(exercise, isScenarioFile(text) ? readScenarioFile(text) : (await readLink(text)).scenario);
}

/** One grade for each submission, in order. A bad one never stops the rest. */
export async function* gradesOf(exercise: Exercise, submissions: readonly Submission[]): AsyncGenerator<Grade> {
  const firstWith = new Map<string, string>();
  for (const [at, { name, text, file, columns, problem }] of submissions.entries()) {
    const about = { number: at + 1, name, file, columns };
    try {
      if (problem) throw new InputError(problem);
      const { result, solution, remark } = await judgeText(exercise, text);
      const steps = JSON.stringify(solution?.map((step) => ({ ...step, note: undefined, at: undefined })) ?? at);
      const twin = firstWith.get(steps);
      if (!twin) firstWith.set(steps, `answer ${at + 1}${name && ` (${name})`}`);
      const remarks = twin ? `${remark} The same steps as ${twin}.`.trim() : remark;
      const link = isScenarioFile(text) ? null : (findLinks(text)[0] ?? null);
      yield { ...about, result, steps: solution?.length ?? null, remark: remarks, link };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { ...about, result: "unreadable", steps: null, remark: error.message, link: null };
    }
  }
}
