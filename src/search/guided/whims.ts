import { highestTerm } from "../../model/cluster";
import { sizeOf } from "../../model/nodeSet";
import { highestVersion } from "../bounds";
import { at, NONE } from "../tables/intList";
import type { Dice } from "./dice";
import { OWN, type Repertoire } from "./repertoire";
import type { Walk } from "./walk";

/** The habits of one random run, as probabilities. Runs with strong and different habits go furthest. */
interface Style {
  readonly configurations: readonly number[];
  readonly reconfigures: number;
  /** Goes on asking for votes after it has won. */
  readonly greedy: number;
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
  readonly strays: number;
  /** Looks for a step that only a switched-off rule allows. */
  readonly trespasses: number;
}

/** Arbitrary terms and versions come from this many, near those at the start, however wide the bounds are. */
const WINDOW = 4;

/** The random choices of a walk: its style, and single actions drawn in that style. `NONE` stands for no action. */
export class Whims {
  style: Style;
  /** Small configurations are few among all, but make the shortest runs: so a size is drawn first. */
  private readonly bySize: readonly (readonly number[])[];
  private readonly canPublish: boolean;
  private readonly lastTerm: number;
  private readonly lastVersion: number;

  constructor(
    private readonly walk: Walk,
    private readonly repertoire: Repertoire,
    private readonly dice: Dice,
  ) {
    const { configurations, bounds } = repertoire;
    const { cluster } = walk.machine.question.start;
    const sizes = configurations.map(sizeOf);
    this.bySize = [...new Set(sizes)]
      .sort((a, b) => a - b)
      .map((size) => [...sizes.keys()].filter((index) => sizes[index] === size));
    this.canPublish = bounds.maxTerm > 0 && bounds.maxVersion > 0 && bounds.values.length > 0;
    this.lastTerm = Math.min(bounds.maxTerm, highestTerm(cluster) + WINDOW - 1);
    this.lastVersion = Math.min(bounds.maxVersion, highestVersion(cluster) + WINDOW - 1);
    this.style = this.newStyle();
  }

  restyle(): void {
    this.style = this.newStyle();
  }

  private newStyle(): Style {
    const { dice, bySize } = this;
    const count = bySize.length === 0 ? 0 : dice.pick([0, 1, 1, 2, 2, 3]);
    return {
      configurations: Array.from({ length: count }, () =>
        dice.pick(bySize[dice.chance(0.4) ? 0 : dice.below(bySize.length)] ?? []),
      ),
      reconfigures: count === 0 ? 0 : dice.pick([0.5, 0.9]),
      greedy: dice.pick([0, 0.3, 0.8]),
      abandons: dice.pick([0.05, 0.2, 0.4]),
      repeatsTerm: dice.pick([0, 0.1, 0.5]),
      skipsVersion: dice.pick([0, 0, 0.3]),
      applies: dice.pick([0, 0.3, 0.7]),
      elects: dice.pick([0.2, 0.4, 0.6]),
      reelects: dice.pick([0, 0.5, 0.9]),
      votesEarly: dice.pick([0, 0, 0.3]),
      restarts: this.repertoire.restarts.length === 0 ? 0 : dice.pick([0, 0, 0.2]),
      strays: dice.pick([0, 0.1, 0.3]),
      trespasses: this.walk.machine.params.rulesOff.size === 0 ? 0 : dice.pick([0, 0.1, 0.3, 0.6]),
    };
  }

  anySlot(): number {
    return this.dice.below(this.walk.slots.length);
  }

  private upTo(last: number): number {
    return last - this.dice.below(Math.min(last, WINDOW));
  }

  anyAction(slot: number): number {
    const { dice, walk, repertoire } = this;
    const roll = dice.below(10);
    if (roll === 0) return this.anyBootstrap(0.5);
    if (roll === 1)
      return repertoire.bounds.maxTerm > 0 ? repertoire.startJoin(this.anySlot(), this.upTo(this.lastTerm)) : NONE;
    if (roll === 2) return repertoire.restarts.length > 0 ? dice.pick(repertoire.restarts) : NONE;
    if (roll <= 4) return this.anyPublication(slot, 0.3);
    return walk.messages.length > 0 ? walk.machine.delivery(dice.pick(walk.messages)) : NONE;
  }

  private anyConfiguration(probability: number): number {
    const { configurations } = this.style;
    return configurations.length > 0 && this.dice.chance(probability) ? this.dice.pick(configurations) : OWN;
  }

  anyBootstrap(wildness: number): number {
    const { properBootstraps, otherBootstraps } = this.repertoire;
    const other = this.anyConfiguration(wildness);
    if (other !== OWN) return at(otherBootstraps, other);
    return properBootstraps.length > 0 ? this.dice.pick(properBootstraps) : NONE;
  }

  /** `wildness` is how likely each part is to be other than a proper leader would choose. */
  anyPublication(slot: number, wildness: number): number {
    if (!this.canPublish) return NONE;
    const { dice, style, repertoire } = this;
    const { maxTerm, maxVersion, values } = repertoire.bounds;
    const { currentTerm, lastPublishedVersion } = this.walk.nodeAt(slot);
    const next = Math.max(1, lastPublishedVersion + (dice.chance(style.skipsVersion) ? 2 : 1));
    const isWild = next > maxVersion || dice.chance(wildness);
    return repertoire.clientValue(
      currentTerm < 1 || currentTerm > maxTerm || dice.chance(wildness) ? this.upTo(this.lastTerm) : currentTerm,
      isWild ? this.upTo(this.lastVersion) : next,
      dice.chance(0.15) ? dice.below(values.length) : 0,
      this.anyConfiguration(style.reconfigures),
      this.anyConfiguration(wildness),
    );
  }
}
