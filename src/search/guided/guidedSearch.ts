import { modelRulesEdited } from "../../model/missingRule";
import { Random } from "../../random/random";
import type { Bounds } from "../bounds";
import type { Event } from "../event";
import type { Question } from "../question";
import { mix } from "../tables/hash";
import type { Memory } from "../tables/memory";
import { TransitionCache } from "../transitionCache";
import { ActionSampler } from "./actionSampler";
import { ActionSpace } from "./actionSpace";
import { Corpus } from "./corpus";
import { kindOf } from "./coverageFeatures";
import { Execution, type Path } from "./execution";
import { MutationQueue } from "./mutationQueue";
import { Mutator } from "./mutator";
import { PhaseSampler } from "./phaseSampler";
import { shrink, trim } from "./shrink";

/** A run that is this much longer than the best, even when trimmed, is not worth shrinking. */
const MAX_EXCESS_TO_SHRINK = 6;

/**
 * How many steps to attempt in search of a run shorter than `length`. It grows with the length, since a long run has
 * more rivals, and with the effort that this one took, since a shorter one is likely to be as rare.
 */
function budgetFor(length: number, effortSoFar: number, nodes: number): number {
  // Among three nodes focusing saves little, and a step is cheap, since few are new.
  const atLeast = nodes > 3 ? 3000 * length : 1200 * length ** 2;
  // A long run is the likeliest to have a shorter rival.
  const ifLong = Math.max(1.5 * length ** 4, 150_000 * (length - 16));
  return Math.min(800_000, Math.max(atLeast, ifLong, 2.5 * effortSoFar));
}

/** The same whatever the order of the numbers. */
const hashOfBag = (numbers: readonly number[]): number => numbers.reduce((sum, it) => (sum + mix(1, it)) | 0, 0) >> 2;

/**
 * Coverage-guided fuzzing: random runs, most of which extend a run from the corpus, until one meets the target; then
 * also mutations of the shortest, all shrunk. Invariant: `best` meets the target. Finding nothing proves nothing.
 */
export class GuidedSearch {
  runs = 0;
  private readonly execution: Execution;
  private readonly random: Random;
  private readonly sampler: ActionSampler;
  private readonly phases: PhaseSampler;
  private readonly mutator: Mutator;
  private readonly corpus: Corpus;
  /**
   * Changes of voters make most features, and would crowd out the long runs that a subtle edit needs. So with edited
   * rules every other run keeps the voters, and has a corpus of its own.
   */
  private readonly corpusWithSameVoters: Corpus | null;
  private readonly queue = new MutationQueue();
  private readonly shrunk = new Set<number>();
  private best: Path | null = null;
  private isBestUnreported = false;
  private effortAtBest = 0;
  private freshRuns = 0;
  /** Mutations get as much effort as fresh runs; this is how much they are behind. */
  private mutationCredit = 0;

  constructor(
    question: Question,
    bounds: Bounds,
    private readonly memory: Memory,
    seed: number,
  ) {
    const transitions = new TransitionCache(question, memory);
    const space = new ActionSpace(transitions, bounds);
    this.random = new Random(seed);
    this.execution = new Execution(transitions, bounds.maxMessages);
    this.sampler = new ActionSampler(this.execution, space, this.random);
    this.phases = new PhaseSampler(this.execution, space, this.sampler, this.random);
    this.mutator = new Mutator(this.execution, this.phases, this.sampler, space, this.random);
    this.corpus = new Corpus(memory, this.random);
    const isSplit = bounds.configurations.length > 0 && modelRulesEdited(question.params).length > 0;
    this.corpusWithSameVoters = isSplit ? new Corpus(memory, this.random) : null;
  }

  /** Steps attempted so far. It is the clock here, so that a seed gives the same run on any machine. */
  get effort(): number {
    return this.execution.effort;
  }

  /** It has a run, and has long found none shorter. */
  get hasConverged(): boolean {
    const { best, effortAtBest } = this;
    if (!best || best.length === 0) return best !== null;
    return this.effort >= effortAtBest + budgetFor(best.length, effortAtBest, this.execution.slots.length);
  }

  /** From now on it only mutates this run, which must meet the target. */
  adopt(events: readonly Event[]): void {
    this.execution.replayEvents(events);
    shrink(this.execution);
    this.recordIfMet();
    this.mutationCredit = Number.POSITIVE_INFINITY;
  }

  advance(count: number): void {
    const { meter } = this.execution.transitions.question;
    meter.beginSlice();
    for (let made = 0; made < count && !this.hasConverged && !meter.isSliceOver; made++) this.makeRun();
  }

  /** The shortest run, if it was found since the last call. */
  takeRun(): Event[] | null {
    if (!this.best || !this.isBestUnreported) return null;
    this.isBestUnreported = false;
    return this.execution.eventsOf(this.best);
  }

  private makeRun(): void {
    const { execution, best } = this;
    const before = execution.effort++;
    const isMutation = best !== null && this.mutationCredit > 0;
    this.runs++;
    const corpus = (!isMutation && this.freshRuns++ % 2 === 0 && this.corpusWithSameVoters) || this.corpus;
    this.sampler.redrawSwarm(corpus !== this.corpus);
    // A mutation may repeat much of a run at another node, for shrinking to choose between.
    const excess = best && isMutation ? best.length + 10 : MAX_EXCESS_TO_SHRINK;
    execution.maxLength = best ? best.length + excess : 40 + 20 * execution.slots.length;
    if (isMutation) {
      this.mutator.mutate(this.queue.next());
      corpus.note(execution, 0);
    } else this.runAfresh(corpus);
    this.phases.tryEachLeader();
    this.recordIfMet();
    if (best) this.mutationCredit += (execution.effort - before) * (isMutation ? -1 : 1);
  }

  private runAfresh(corpus: Corpus): void {
    const { execution, random } = this;
    execution.replay(random.chance(0.8) ? corpus.pick(this.best?.length ?? Number.POSITIVE_INFINITY) : []);
    const from = execution.moves.length;
    // Once there is a run, `tryEachLeader` adds the last phase.
    const phaseCount = from > 0 ? (this.best ? 0 : 1) + random.below(4) : 3 + random.below(8);
    for (let count = 0; count < phaseCount && !execution.isOver; count++) this.phases.next();
    corpus.note(execution, from);
  }

  private recordIfMet(): void {
    const { execution, best, shrunk } = this;
    if (!execution.isMet) return;
    let path = trim(execution);
    if (best && path.length > best.length + MAX_EXCESS_TO_SHRINK) return;
    const signature = hashOfBag(execution.features);
    if (!shrunk.has(signature)) {
      this.memory.charge(40);
      shrunk.add(signature);
      path = shrink(execution);
      this.corpus.note(execution, 0);
    }
    this.queue.add(hashOfBag(execution.features.map(kindOf)), path);
    if (best && path.length >= best.length) return;
    this.best = path;
    this.isBestUnreported = true;
    this.effortAtBest = this.effort;
  }
}
