import { TooMuchWork } from "../expressions/errors";
import { type Bounds, boundsAround, wideningBounds, widestBounds } from "./bounds";
import type { Event } from "./event";
import { BreadthFirst, type ExhaustiveSearch } from "./exhaustive/breadthFirst";
import { ReducedSearch } from "./exhaustive/reducedSearch";
import { verified } from "./finding";
import { GuidedSearch } from "./guided/guidedSearch";
import { normalized } from "./normalization";
import { searchPreVoting } from "./preVote/job";
import { shortenPreVoting } from "./preVote/shorten";
import { isOnlyAboutPreVoting } from "./preVote/theorems";
import { eventsUntilAnswer, type Question, questionOf, type SearchRequest } from "./question";
import type { Status } from "./status";
import { Memory, OutOfMemory } from "./tables/memory";

/** What one thread is asked to do, with the bytes that it may keep. */
export type Job = { readonly request: SearchRequest; readonly bytes: number } & (
  | { readonly kind: "exhaustive"; readonly reduces: boolean; readonly mayGiveUp: boolean }
  | { readonly kind: "guided"; readonly seed: number }
  | { readonly kind: "preVote"; readonly reduces: boolean }
  | { readonly kind: "shorten" }
);

/** When the checker chooses the bounds, it keeps the widest that have no more states than this. */
const MAX_STATES_WHILE_WIDENING = 1_000_000;
const GUIDED_BUDGET = 15_000_000;
/** So many operations of an expression take as long as an attempted step. */
const WORK_PER_STEP = 10;

/** Whether to stop proving a run shortest: the levels grow, and too many are still to come. */
function isProofOutOfReach({ states, atLeast }: ExhaustiveSearch, length: number): boolean {
  if (!Number.isFinite(length)) return false;
  return (states > 15_000 && length > 2 * atLeast) || (states > 200_000 && length > atLeast + 3);
}

function offer(status: Status, question: Question, bounds: Bounds, events: readonly Event[] | null): void {
  if (!events || events.length >= status.limit) return;
  status.finding = verified(question, normalized(question, bounds, events));
  status.limit = status.finding.length;
}

function* exhaustive(job: Extract<Job, { kind: "exhaustive" }>, status: Status): Generator<void> {
  const question = questionOf(job.request);
  const widening = wideningBounds(question);
  status.bounds = widestBounds(question);
  for (const bounds of widening) {
    const isWidest = bounds === widening.at(-1);
    if (!isWidest && Number.isFinite(status.limit)) continue;
    const earlierStates = status.states;
    const search: ExhaustiveSearch = job.reduces
      ? new ReducedSearch(question, bounds, job.bytes)
      : new BreadthFirst(question, bounds, new Memory(job.bytes), false);
    do {
      search.limit = Math.min(search.limit, status.limit);
      search.advance(50);
      offer(status, question, bounds, search.takeRun());
      status.states = earlierStates + search.states;
      status.depth = search.depth;
      if (isWidest) status.atLeast = search.atLeast;
      // In the same slice as `atLeast`, since the caller may stop asking as soon as it sees that.
      if (search.isDone && !Number.isFinite(search.limit)) status.covered = { bounds, states: search.states };
      if (job.mayGiveUp && isProofOutOfReach(search, status.limit)) return;
      const hasAnswer = status.covered !== null || Number.isFinite(status.limit);
      if (widening.length > 1 && hasAnswer && search.states > MAX_STATES_WHILE_WIDENING) return;
      yield;
    } while (!search.isDone);
  }
}

function* guided(job: Extract<Job, { kind: "guided" }>, status: Status): Generator<void> {
  const question = questionOf(job.request);
  const bounds = widestBounds(question);
  status.bounds = bounds;
  let effort = 0;
  // Its tables only save time, so when they are full it begins again with another seed.
  for (let seed = job.seed; !status.finding; seed += 1000) {
    const earlier = { effort, runs: status.runs };
    const search = new GuidedSearch(question, bounds, new Memory(job.bytes), seed);
    try {
      while (!search.hasConverged) {
        search.advance(20);
        offer(status, question, bounds, search.takeRun());
        effort = earlier.effort + search.effort;
        status.runs = earlier.runs + search.runs;
        status.isBudgetSpent = effort + question.meter.total / WORK_PER_STEP > GUIDED_BUDGET;
        yield;
      }
      return;
    } catch (error) {
      if (!(error instanceof OutOfMemory) || effort === earlier.effort) throw error;
    }
  }
}

function* shorten({ request, bytes }: Job, status: Status): Generator<void> {
  const question = questionOf({ ...request, steps: [] });
  const events = eventsUntilAnswer(question, request.steps);
  const bounds = boundsAround(events);
  status.bounds = bounds;
  const search = new GuidedSearch(question, bounds, new Memory(bytes), 1);
  search.adopt(events);
  do {
    search.advance(20);
    const shorter = search.takeRun();
    if (shorter) status.finding = verified(question, normalized(question, bounds, shorter));
    status.runs = search.runs;
    yield;
  } while (!search.hasConverged);
}

/** Does a job in slices of about a millisecond. */
export function* work(job: Job, status: Status): Generator<void> {
  try {
    if (job.kind === "exhaustive") yield* exhaustive(job, status);
    else if (job.kind === "guided") yield* guided(job, status);
    else if (job.kind === "preVote") yield* searchPreVoting(job.request, job.bytes, job.reduces, status);
    else if (isOnlyAboutPreVoting(job.request.search ?? {})) yield* shortenPreVoting(job.request, status);
    else yield* shorten(job, status);
  } catch (error) {
    if (!(error instanceof OutOfMemory || error instanceof TooMuchWork)) throw error;
    status.limitReached = error instanceof OutOfMemory ? "memory" : "work";
  }
}
