import { highestTerm } from "../../model/cluster";
import { type Key, votersOf } from "../../model/clusterState";
import { addresseeOf, type MessageKind } from "../../model/messages";
import { modelRulesChanged } from "../../model/missingRule";
import { difference, has, NO_NODES, type NodeSet, setOf, sizeOf, union } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import { highestVersion } from "../bounds";
import { at, NONE } from "../tables/intList";
import { type ActionSpace, OWN } from "./actionSpace";
import type { Execution } from "./execution";

/** The configuration of one random run: how likely it is to do each thing. */
interface Swarm {
  /** Keeps to the principal nodes, and takes the others only to fill quorums. */
  readonly isFocused: boolean;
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
  /** Lets some nodes vote in the next term, well before the rest. */
  readonly votesEarly: number;
  /** Lets a leader count votes again, and those that come after it has won. */
  readonly votesLate: number;
  readonly restarts: number;
  readonly takesRandomStep: number;
  /** Looks for a step that only a changed rule allows. */
  readonly skipsRule: number;
}

/** Arbitrary terms and versions come from this many, near those at the start, however wide the bounds are. */
const WINDOW = 4;
/** After so many attempted steps, what focused runs can find has mostly been found. */
const FOCUSES_UNTIL = 600_000;
const MESSAGE_KINDS: readonly MessageKind[] = ["join", "publishRequest", "publishResponse", "applyCommit"];

/** The places of some of the configurations, smallest first. */
function groupedBySize(configurations: readonly NodeSet[], isWanted: (voters: NodeSet) => boolean): number[][] {
  const groups: number[][] = [];
  for (const [place, voters] of configurations.entries()) {
    if (isWanted(voters)) groups[sizeOf(voters)] = [...(groups[sizeOf(voters)] ?? []), place];
  }
  return Object.values(groups);
}

/**
 * Swarm testing: each run draws its own probabilities, many of them 0, and samples its actions by those. Such runs differ
 * more than runs that share one distribution. Invariant: each action is within the bounds; `NONE` stands for none.
 */
export class ActionSampler {
  swarm: Swarm;
  /** Small configurations are few among all, but make the shortest runs: so a size is drawn first. */
  private readonly bySize: readonly (readonly number[])[];
  private readonly bySizeAmongPrincipals: readonly (readonly number[])[];
  /** The first, the middle and the last slot. Most faults need no more than three nodes with parts of their own. */
  private readonly principals: readonly number[];
  /** Two quorums that are filled from opposite ends share as few nodes as they can. */
  private readonly fromEitherEnd: readonly (readonly number[])[];
  /** If so, any three nodes are as good as any others. */
  private readonly areNodesAlike: boolean;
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
    const { start, params, settings } = execution.transitions.question;
    const { cluster } = start;
    const { slots } = execution;
    this.principals = [...new Set([0, slots.length >> 1, slots.length - 1])];
    this.fromEitherEnd = [slots, slots.toReversed()];
    const principalIds = setOf(this.principals.map((slot) => execution.nodeAt(slot).localNode));
    this.bySize = groupedBySize(configurations, () => true);
    const among = groupedBySize(configurations, (voters) => difference(voters, principalIds) === NO_NODES);
    this.bySizeAmongPrincipals = among.length > 0 ? among : this.bySize;
    const isEveryNode = (nodes: NodeSet): boolean => nodes === params.nodes;
    this.areNodesAlike =
      start.index === 0 && !settings.goal && [params.eligible, ...params.initConfs].every(isEveryNode);
    this.hasChangedRules = modelRulesChanged(params).length > 0;
    this.canPublish = bounds.maxTerm > 0 && bounds.maxVersion > 0 && bounds.values.length > 0;
    this.lastTerm = Math.min(bounds.maxTerm, highestTerm(cluster) + WINDOW - 1);
    this.lastVersion = Math.min(bounds.maxVersion, highestVersion(cluster) + WINDOW - 1);
    this.swarm = this.drawSwarm(false);
  }

  redrawSwarm(keepsVoters: boolean): void {
    this.swarm = this.drawSwarm(keepsVoters);
  }

  /** How likely a run is to be focused. */
  private get focus(): number {
    const { slots, effort } = this.execution;
    if (slots.length <= this.principals.length) return 0.3;
    return this.areNodesAlike && effort < FOCUSES_UNTIL ? 0.97 : 0.5;
  }

  private drawSwarm(keepsVoters: boolean): Swarm {
    const { random } = this;
    const isFocused = random.chance(this.focus);
    const bySize = isFocused ? this.bySizeAmongPrincipals : this.bySize;
    const count = keepsVoters || bySize.length === 0 ? 0 : random.pick([0, 1, 1, 2, 2, 3]);
    return {
      isFocused,
      configurations: Array.from({ length: count }, () =>
        random.pick(bySize[random.chance(isFocused ? 0.6 : 0.4) ? 0 : random.below(bySize.length)] ?? []),
      ),
      reconfigures: count === 0 ? 0 : random.pick([0.5, 0.9]),
      exceedsQuorum: random.pick(isFocused ? [0, 0, 0, 0.3] : [0, 0.3, 0.8]),
      abandons: random.pick([0.05, 0.2, 0.4]),
      repeatsTerm: random.pick([0, 0.1, 0.5]),
      skipsVersion: random.pick([0, 0, 0.3]),
      applies: random.pick([0, 0.3, 0.7]),
      elects: random.pick([0.2, 0.4, 0.6]),
      reelects: random.pick([0, 0.5, 0.9]),
      votesEarly: random.pick([0, 0, 0.3]),
      votesLate: random.pick([0, 0, 0.4]),
      restarts: this.space.restarts.length === 0 ? 0 : random.pick([0, 0, 0.2]),
      takesRandomStep: random.pick([0, 0.1, 0.3]),
      skipsRule: this.hasChangedRules ? random.pick([0, 0.1, 0.3, 0.6]) : 0,
    };
  }

  anySlot(): number {
    return this.random.pick(this.slotsInPlay);
  }

  /** The slots that a phase may visit, other than to fill a quorum. */
  get slotsInPlay(): readonly number[] {
    return this.swarm.isFocused ? this.principals : this.execution.slots;
  }

  /** The slots that a candidate or leader asks, in order. A focused run seldom asks those that do not count. */
  askedBy(slot: number): number[] {
    const { random, execution, principals } = this;
    if (!this.swarm.isFocused) return random.shuffled(execution.slots);
    const { lastAcceptedState, lastPublishedConfiguration } = execution.nodeAt(slot);
    const voters = union(votersOf(lastAcceptedState), lastPublishedConfiguration);
    return random
      .pick(this.fromEitherEnd)
      .filter((it) => has(voters, execution.nodeAt(it).localNode) || (principals.includes(it) && random.chance(0.4)));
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
    const { random, space } = this;
    const roll = random.below(10);
    if (roll === 0) return this.anyBootstrap(0.5);
    if (roll === 1) return space.bounds.maxTerm > 0 ? space.startJoin(this.anySlot(), this.upTo(this.lastTerm)) : NONE;
    if (roll === 2) return space.restarts.length > 0 ? random.pick(space.restarts) : NONE;
    if (roll <= 4) return this.anyPublication(slot, 0.3);
    return this.anyDelivery(slot);
  }

  /** The kind is drawn first, since votes and acknowledgements would crowd out the rest in a large cluster. */
  private anyDelivery(slot: number): number {
    const { messages, transitions } = this.execution;
    const { localNode } = this.execution.nodeAt(slot);
    const kind = this.random.pick(MESSAGE_KINDS);
    const chosen = this.random.pickIfAny(
      messages.filter((id) => {
        const message = transitions.messages.get(id);
        return message.kind === kind && (addresseeOf(message) ?? localNode) === localNode;
      }),
    );
    return chosen === undefined ? NONE : transitions.delivery(chosen);
  }

  anyConfiguration(probability: number): number {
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
