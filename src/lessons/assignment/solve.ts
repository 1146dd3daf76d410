import { conditionsOf, type Goal } from "../../analysis/goals";
import { forbiddenBy } from "../../analysis/limits";
import type { ExecutionGoal } from "../../analysis/periods/executionGoal";
import { concludePeriod } from "../../analysis/periods/finish";
import { beginStep } from "../../analysis/periods/proposal";
import { advance } from "../../engine/advance";
import type { Frame } from "../../engine/frame";
import { hasCuts } from "../../engine/network";
import { trialFrom } from "../../engine/progress/trial";
import { withVoteDelivered, withVoteSent } from "../../engine/progress/voteCollection";
import { voteCollectionOf } from "../../engine/progress/witness";
import { lastFrame, type Run, replay } from "../../engine/replay";
import { highestTerm } from "../../model/cluster";
import { idsOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { electionPeriod, publicationPeriod } from "../../model/periods";
import { inRuleOrder, MODEL_RULE_IDS, type RuleId } from "../../model/ruleIds";
import { MAX_CONDITIONS } from "../../scenario/format/goalSchema";
import { withRuleChanges } from "../../scenario/ruleChanges";
import type { Step } from "../../scenario/scenario";
import { candidateConfigurations } from "../../search/bounds";
import type { Result } from "../../search/check";
import type { SearchRequest } from "../../search/question";
import { chosenRules, type PageOf } from "../pages";
import { withImpliedSteps } from "../solutions";
import { endingOf } from "../tasks";

type Task = PageOf<"task">;

/** Runs a search, and ends it after so long. */
export type TimedChecker = (request: SearchRequest, milliseconds: number) => Promise<Result>;

export interface Solution {
  /** To be taken after the run that the search began with. They end at the step that solves the task. */
  readonly steps: readonly Step[];
  /** The rules that it switches off, beyond the task's own. */
  readonly chosen: readonly RuleId[];
}

export interface Solving {
  /** Null proves nothing: there may be a way that the checker did not find. */
  readonly solution: Solution | null;
  /** The steps of the shortest way that keeps to every limit but `maxSteps`, if that is all that was found. */
  readonly tooLong?: number;
}

const SEARCH_MS = 6000;
/** The least that one choice of rules is given. */
const SHORTEST_SEARCH_MS = 1500;

/** Every member of Q votes, and c tries to count each vote. */
function allVotes(params: Params, { period, cluster }: Frame): readonly Step[] {
  const collection = period && voteCollectionOf(period, period.start);
  if (!collection) return [];
  return idsOf(period.Q).reduce(
    (trial, voter) => withVoteDelivered(collection, withVoteSent(collection, trial, voter), voter),
    collection.open(trialFrom(params, period, cluster)),
  ).steps;
}

/** Ways through the open period, or else through each that can begin here. */
function executionsFrom(params: Params, start: Frame, goal: ExecutionGoal): Step[][] {
  const { cluster } = start;
  const term = Math.max(1, highestTerm(cluster));
  const periods = (goal.node ? [goal.node] : idsOf(params.nodes)).flatMap((c) =>
    candidateConfigurations(params.nodes).flatMap((Q) =>
      goal.period === "election"
        ? [term + 1, term].map((t) => electionPeriod(cluster, c, t, Q))
        : [publicationPeriod(cluster, c, Q)],
    ),
  );
  return (start.period ? [[]] : periods.map((period) => [beginStep(period)])).flatMap((begin) => {
    const frame = begin[0] ? advance(params, start, begin[0]) : start;
    const finish = frame.period && concludePeriod(params, frame, frame.period);
    const ways = [allVotes(params, frame), ...(finish?.type === "witness" ? [finish.steps] : [])];
    return ways.map((way) => [...begin, ...way]);
  });
}

/** A run that ends in what must never be met is of no use, so the search need not offer it. */
function goalWithin(goal: Goal, { limits }: Task): Goal {
  const avoided = forbiddenBy(limits).flatMap((entry): Goal[] =>
    entry.kind === "meeting" ? [{ kind: "not", goal: entry.goal }] : [],
  );
  const whole: Goal = { kind: "all", goals: [goal, ...avoided] };
  return avoided.length > 0 && conditionsOf(whole).length <= MAX_CONDITIONS ? whole : goal;
}

/** The search keeps the faults that it starts with. These steps undo those that the task lets a learner undo. */
function repairsAllowed({ network }: Frame, { limits }: Task): Step[] {
  if (limits?.keepFaults) return [];
  const allows = (kind: "heal" | "start", node?: number): boolean =>
    !forbiddenBy(limits).some((entry) => entry.kind === kind && (!node || (entry.node ?? node) === node));
  return [
    ...(hasCuts(network) && allows("heal") ? [{ kind: "heal" } as const] : []),
    ...idsOf(network.stopped).flatMap((node) => (allows("start", node) ? [{ kind: "start", node } as const] : [])),
  ];
}

/** The shortest of some ways on from a run that solves the task, as the grader judges it. */
function bestOf(run: Run, task: Task, ways: readonly (readonly Step[])[]): Solving {
  const { maxSteps = Number.POSITIVE_INFINITY, ...limits } = task.limits ?? {};
  const [best] = ways
    .flatMap((way) => {
      const steps = [...run.steps, ...withImpliedSteps(run.params, lastFrame(run), way)];
      const ending = endingOf(replay({ cluster: run.setup, steps }, run), { ...task, limits });
      return ending?.type === "solved" ? [steps.slice(0, task.steps.length + ending.steps)] : [];
    })
    .sort((a, b) => a.length - b.length);
  if (!best) return { solution: null };
  const length = best.length - task.steps.length;
  if (length > maxSteps) return { solution: null, tooLong: length };
  return { solution: { steps: best.slice(run.steps.length), chosen: chosenRules(task, run.setup) } };
}

/** Looks for a way to the goal within the task's limits, from the end of a try at it and with that try's rules. */
export async function solveFrom(run: Run, task: Task, check: TimedChecker, milliseconds = SEARCH_MS): Promise<Solving> {
  const start = lastFrame(run);
  if (task.goal.kind === "execution") return bestOf(run, task, executionsFrom(run.params, start, task.goal));
  const search = { goal: goalWithin(task.goal, task) };
  const forbid = forbiddenBy(task.limits);
  const repairs = repairsAllowed(start, task);
  const openings = repairs.length > 0 ? [[], repairs] : [[]];
  const ways: (readonly Step[])[] = [];
  for (const opening of openings) {
    const request = { cluster: run.setup, steps: [...run.steps, ...opening], search, forbid };
    const { finding } = await check(request, milliseconds / openings.length);
    // `withImpliedSteps` puts back only the repairs that the run needs.
    if (finding) ways.push(finding.steps);
    if (bestOf(run, task, ways).solution) break;
  }
  return bestOf(run, task, ways);
}

/** The rules that a found run got past, and that are not off in the task itself. */
function rulesUsedBy(run: Run, task: Task, { steps }: Solution): RuleId[] {
  const { frames } = replay({ cluster: run.setup, steps: [...run.steps, ...steps] }, run);
  return chosenRules(task, run.setup).filter((rule) => frames.some(({ missingRule }) => missingRule === rule));
}

/**
 * The checker's solution to a task, from its opening. Where rules are to be chosen, it switches all the candidates off
 * to learn which a short run needs. If those are too many, it tries each candidate alone.
 */
export async function solveTask(opening: Run, task: Task, check: TimedChecker): Promise<Solving> {
  if (!task.switchOff) return solveFrom(opening, task, check);
  const { atMost, among = MODEL_RULE_IDS } = task.switchOff;
  const candidates = among.filter((rule) => !task.rulesOff?.includes(rule));
  const without = (rules: readonly RuleId[]): Run => {
    const rulesOff = inRuleOrder([...(task.rulesOff ?? []), ...rules]);
    return replay({ cluster: withRuleChanges(opening.setup, { rulesOff, rules: task.rules }), steps: task.steps });
  };
  const withAllOff = without(candidates);
  const unlimited = { ...task, switchOff: { atMost: candidates.length } };
  const { solution: first } = await solveFrom(withAllOff, unlimited, check, 2 * SHORTEST_SEARCH_MS);
  const used = first ? rulesUsedBy(withAllOff, task, first) : [];
  const replayed = first && used.length <= atMost ? bestOf(without(used), task, [first.steps]) : null;
  if (replayed?.solution) return replayed;
  let failed: Solving = { solution: null };
  const milliseconds = Math.max(SHORTEST_SEARCH_MS, SEARCH_MS / candidates.length);
  for (const rule of new Set([...used, ...candidates])) {
    const solving = await solveFrom(without([rule]), task, check, milliseconds);
    if (solving.solution) return solving;
    if ((solving.tooLong ?? Infinity) < (failed.tooLong ?? Infinity)) failed = solving;
  }
  return failed;
}

/** The task, with this as its solution. */
export const withSolution = (task: Task, { steps, chosen }: Solution): Task => ({
  ...task,
  outcome: steps,
  switchOff: task.switchOff && { ...task.switchOff, solution: chosen },
});
