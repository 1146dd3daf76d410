import { highestTerm } from "../../model/cluster";
import type { Key } from "../../model/clusterState";
import { modelRulesChanged } from "../../model/missingRule";
import { sizeOf } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import { highestVersion } from "../bounds";
import { at, NONE } from "../tables/intList";
import { type ActionSpace, OWN } from "./actionSpace";
import type { Execution } from "./execution";

/** The configuration of one random run: how likely it is to do each thing. */
interface Swarm {
  readonly configurations: readonly number[];
  readonly reconfigures: number;
  /** Goes on collecting votes or acknowledgements after it has a quorum. */
  readonly exceedsQuorum: number;
  /** Leaves a publication unfinished. */
  readonly abandons: number;
  readonly repeatsTerm: number;
  readonly skipsVersion: number;
  readonly applies: number;
  readonly elects: number;
  /** Prefers candidates that need no bootstrap. */
  readonly reelects: number;
  /** Lets a single node vote in the next term, well before the rest. */
  readonly votesEarly: number;
  readonly restarts: number;
  readonly takesRandomStep: number;
  /** Looks for a step that only a changed rule allows. */
  readonly skipsRule: number;
}

/** Arbitrary terms and versions come from this many, near those at the start, however wide the bounds are. */
const WINDOW = 4;

/**
 * Swarm testing: each run draws its own probabilities, many of them 0, and samples its actions by those. Such runs differ
 * more than runs that share one distribution. Invariant: each action is within the bounds; `NONE` stands for none.
 */
export class ActionSampler {
  swarm: Swarm;
  /** Small configurations are few among all, but make the shortest runs: so a size is drawn first. */
  private readonly bySize: readonly (readonly number[])[];
  private readonly hasChangedRules: boolean;
  private readonly canPublish: boolean;
  private readonly lastTerm: number;
  private readonly lastVersion: number;

  constructor(
    private readonly execution: Execution,
    private readonly space: ActionSpace,
    private readonly random: Random,
  ) {
    const { configurations, bounds } = space;
    const { cluster } = execution.transitions.question.start;
    const sizes = configurations.map(sizeOf);
    this.bySize = [...new Set(sizes)]
      .sort((a, b) => a - b)
      .map((size) => [...sizes.keys()].filter((index) => sizes[index] === size));
    this.hasChangedRules = modelRulesChanged(execution.transitions.params).length > 0;
    this.canPublish = bounds.maxTerm > 0 && bounds.maxVersion > 0 && bounds.values.length > 0;
    this.lastTerm = Math.min(bounds.maxTerm, highestTerm(cluster) + WINDOW - 1);
    this.lastVersion = Math.min(bounds.maxVersion, highestVersion(cluster) + WINDOW - 1);
    this.swarm = this.drawSwarm(false);
  }

  redrawSwarm(keepsVoters: boolean): void {
    this.swarm = this.drawSwarm(keepsVoters);
  }

  private drawSwarm(keepsVoters: boolean): Swarm {
    const { random, bySize } = this;
    const count = keepsVoters || bySize.length === 0 ? 0 : random.pick([0, 1, 1, 2, 2, 3]);
    return {
      configurations: Array.from({ length: count }, () =>
        random.pick(bySize[random.chance(0.4) ? 0 : random.below(bySize.length)] ?? []),
      ),
      reconfigures: count === 0 ? 0 : random.pick([0.5, 0.9]),
      exceedsQuorum: random.pick([0, 0.3, 0.8]),
      abandons: random.pick([0.05, 0.2, 0.4]),
      repeatsTerm: random.pick([0, 0.1, 0.5]),
      skipsVersion: random.pick([0, 0, 0.3]),
      applies: random.pick([0, 0.3, 0.7]),
      elects: random.pick([0.2, 0.4, 0.6]),
      reelects: random.pick([0, 0.5, 0.9]),
      votesEarly: random.pick([0, 0, 0.3]),
      restarts: this.space.restarts.length === 0 ? 0 : random.pick([0, 0, 0.2]),
      takesRandomStep: random.pick([0, 0.1, 0.3]),
      skipsRule: this.hasChangedRules ? random.pick([0, 0.1, 0.3, 0.6]) : 0,
    };
  }

  anySlot(): number {
    return this.random.below(this.execution.slots.length);
  }

  private upTo(last: number): number {
    return last - this.random.below(Math.min(last, WINDOW));
  }

  /** The next term or version, or sometimes one that an expression makes special. */
  after(field: keyof Key, number: number): number {
    const { random, space } = this;
    const notable = space.notable[field];
    return Math.max(space.after(field, number), notable.length > 0 && random.chance(0.3) ? random.pick(notable) : 0);
  }

  anyAction(slot: number): number {
    const { random, execution, space } = this;
    const roll = random.below(10);
    if (roll === 0) return this.anyBootstrap(0.5);
    if (roll === 1) return space.bounds.maxTerm > 0 ? space.startJoin(this.anySlot(), this.upTo(this.lastTerm)) : NONE;
    if (roll === 2) return space.restarts.length > 0 ? random.pick(space.restarts) : NONE;
    if (roll <= 4) return this.anyPublication(slot, 0.3);
    return execution.messages.length > 0 ? execution.transitions.delivery(random.pick(execution.messages)) : NONE;
  }

  private anyConfiguration(probability: number): number {
    const { configurations } = this.swarm;
    return configurations.length > 0 && this.random.chance(probability) ? this.random.pick(configurations) : OWN;
  }

  anyBootstrap(deviation: number): number {
    const { properBootstraps, otherBootstraps } = this.space;
    const other = this.anyConfiguration(deviation);
    if (other !== OWN) return at(otherBootstraps, other);
    return properBootstraps.length > 0 ? this.random.pick(properBootstraps) : NONE;
  }

  /** `deviation` is how likely each part is to be other than a proper leader would choose. */
  anyPublication(slot: number, deviation: number): number {
    if (!this.canPublish) return NONE;
    const { random, swarm, space } = this;
    const { maxTerm, maxVersion, values } = space.bounds;
    const { currentTerm, lastPublishedVersion } = this.execution.nodeAt(slot);
    const next = Math.max(1, this.after("version", lastPublishedVersion) + (random.chance(swarm.skipsVersion) ? 1 : 0));
    const deviates = next > maxVersion || random.chance(deviation);
    return space.clientValue(
      currentTerm < 1 || currentTerm > maxTerm || random.chance(deviation) ? this.upTo(this.lastTerm) : currentTerm,
      deviates ? this.upTo(this.lastVersion) : next,
      random.chance(0.15) ? random.below(values.length) : 0,
      this.anyConfiguration(swarm.reconfigures),
      this.anyConfiguration(deviation),
    );
  }
}
