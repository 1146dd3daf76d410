import type { Bounds } from "../bounds";
import type { Event } from "../event";
import { Machine } from "../machine";
import type { Question } from "../question";
import { mix } from "../tables/hash";
import type { Memory } from "../tables/memory";
import { Dice } from "./dice";
import { Landmarks } from "./landmarks";
import { Mutations } from "./mutations";
import { Phases } from "./phases";
import { Pool } from "./pool";
import { Repertoire } from "./repertoire";
import { shrink, trim } from "./shrink";
import { kindOf } from "./traits";
import { type Path, Walk } from "./walk";
import { Whims } from "./whims";

/** A run that is this much longer than the best, even when trimmed, is not worth shrinking. */
const HOPELESS_EXCESS = 6;

/**
 * How long to look for a run shorter than this, in attempted steps. Long runs have many more neighbours than short
 * ones, and a fault that fresh runs seldom hit may have cousins that they have not hit yet.
 */
function patienceFor(length: number, effortSoFar: number, freshHits: number): number {
  const rarity = Math.max(1, Math.min(5, 20 / freshHits));
  const byLength = Math.max(1500 * length ** 2, rarity * 350_000 * (length / 15) ** 10);
  return Math.min(2_500_000, Math.max(byLength, 2 * effortSoFar));
}

/** The same whatever the order of the numbers. */
const hashOfBag = (numbers: readonly number[]): number => numbers.reduce((sum, it) => (sum + mix(1, it)) | 0, 0) >> 2;

/** Random runs until one meets the target; then more of them, and variations of the shortest, all shrunk. */
export class Guided {
  runs = 0;
  private readonly walk: Walk;
  private readonly dice: Dice;
  private readonly whims: Whims;
  private readonly phases: Phases;
  private readonly mutations: Mutations;
  private readonly landmarks: Landmarks;
  private readonly pool = new Pool();
  private readonly shrunk = new Set<number>();
  private best: Path | null = null;
  private isBestNews = false;
  private effortAtBest = 0;
  private freshHits = 0;
  /** Effort owed to variations, which get as much as fresh runs. */
  private owed = 0;

  constructor(
    question: Question,
    bounds: Bounds,
    private readonly memory: Memory,
    seed: number,
  ) {
    const machine = new Machine(question, memory);
    const repertoire = new Repertoire(machine, bounds);
    this.dice = new Dice(seed);
    this.walk = new Walk(machine, bounds.maxMessages);
    this.whims = new Whims(this.walk, repertoire, this.dice);
    this.phases = new Phases(this.walk, repertoire, this.whims, this.dice);
    this.mutations = new Mutations(this.walk, this.phases, this.whims, repertoire, this.dice);
    this.landmarks = new Landmarks(memory, this.dice);
  }

  /** Steps attempted so far. It is the clock here, so that a seed gives the same run on any machine. */
  get effort(): number {
    return this.walk.effort;
  }

  /** It has a run, and has long found none shorter. */
  get isSatisfied(): boolean {
    const { best, effortAtBest } = this;
    if (!best || best.length === 0) return best !== null;
    return this.effort >= effortAtBest + patienceFor(best.length, effortAtBest, this.freshHits);
  }

  /** From now on it only varies this run, which must meet the target. */
  adopt(events: readonly Event[]): void {
    this.walk.enact(events);
    shrink(this.walk);
    this.harvest();
    this.owed = Number.POSITIVE_INFINITY;
  }

  advance(count: number): void {
    for (let made = 0; made < count && !this.isSatisfied; made++) this.makeRun();
  }

  /** The shortest run, if it was found since the last call. */
  takeRun(): Event[] | null {
    if (!this.best || !this.isBestNews) return null;
    this.isBestNews = false;
    return this.walk.eventsOf(this.best);
  }

  private makeRun(): void {
    const { walk, best } = this;
    const before = walk.effort++;
    const isVariation = best !== null && this.owed > 0;
    this.runs++;
    this.whims.restyle();
    walk.maxLength = best ? 2 * best.length + 10 : 40 + 20 * walk.slots.length;
    if (isVariation) this.mutations.walkNear(this.pool.next());
    else this.walkAfresh();
    this.harvest();
    if (best) this.owed += (walk.effort - before) * (isVariation ? -1 : 1);
  }

  private walkAfresh(): void {
    const { walk, dice, landmarks } = this;
    walk.retrace(dice.chance(0.8) ? landmarks.pick(this.best?.length ?? Number.POSITIVE_INFINITY) : []);
    const from = walk.moves.length;
    const phases = from > 0 ? 1 + dice.below(4) : 3 + dice.below(8);
    for (let count = 0; count < phases && !walk.isOver; count++) this.phases.next();
    landmarks.note(walk, from);
    if (walk.isMet) this.freshHits++;
  }

  private harvest(): void {
    const { walk, best, shrunk } = this;
    if (!walk.isMet) return;
    let path = trim(walk);
    if (best && path.length > best.length + HOPELESS_EXCESS) return;
    const likeness = hashOfBag(walk.traits);
    if (!shrunk.has(likeness)) {
      this.memory.charge(40);
      shrunk.add(likeness);
      path = shrink(walk);
    }
    this.pool.add(hashOfBag(walk.traits.map(kindOf)), path);
    if (best && path.length >= best.length) return;
    this.best = path;
    this.isBestNews = true;
    this.effortAtBest = this.effort;
  }
}
