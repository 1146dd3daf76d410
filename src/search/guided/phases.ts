import { addresseeOf, type MessageKind } from "../../model/messages";
import { idsOf, NO_NODES, sizeOf } from "../../model/nodeSet";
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

/** Extends a walk at random by whole phases of the protocol: elect, publish to some, commit at some. */
export class Phases {
  private style: Style;
  private readonly ids: readonly number[];
  /** Small configurations are few among all, but make the shortest runs: so a size is drawn first. */
  private readonly bySize: readonly (readonly number[])[];
  private readonly canPublish: boolean;

  constructor(
    private readonly walk: Walk,
    private readonly repertoire: Repertoire,
    private readonly dice: Dice,
  ) {
    const { configurations, bounds } = repertoire;
    const sizes = configurations.map(sizeOf);
    this.ids = idsOf(walk.machine.params.nodes);
    this.bySize = [...new Set(sizes)].map((size) => [...sizes.keys()].filter((index) => sizes[index] === size));
    this.canPublish = bounds.maxTerm > 0 && bounds.maxVersion > 0 && bounds.values.length > 0;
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

  /** One more phase. */
  next(): void {
    const { dice, style, walk } = this;
    if (dice.chance(style.trespasses) && this.trespass()) return;
    if (dice.chance(style.restarts)) walk.take(this.anySlot(), dice.pick(this.repertoire.restarts));
    else if (dice.chance(style.strays)) this.stray();
    else {
      const leader = dice.chance(style.elects) ? NONE : this.anyLeader();
      const slot = leader === NONE ? this.elect(this.anyCandidate()) : leader;
      if (dice.chance(style.votesEarly)) this.voteEarly(slot);
      if (leader !== NONE || dice.chance(0.8)) this.write(slot);
    }
  }

  /** Any one step that the rules allow. */
  stray(): void {
    for (let tries = 0; tries < 12; tries++) {
      const slot = this.anySlot();
      const action = this.anyAction(slot);
      if (action !== NONE && this.walk.take(slot, action)) return;
    }
  }

  private trespass(): boolean {
    const { walk } = this;
    for (let tries = 0; tries < 20; tries++) {
      const slot = this.anySlot();
      const action = this.anyAction(slot);
      const { length } = walk.messages;
      if (action === NONE || !walk.needsMissingRule(slot, action) || !walk.take(slot, action)) continue;
      if (walk.messages.length > length) this.passOn(walk.lastMessage);
      return true;
    }
    return false;
  }

  private anySlot(): number {
    return this.dice.below(this.ids.length);
  }

  private anyCandidate(): number {
    const { walk, dice } = this;
    if (!dice.chance(this.style.reelects)) return this.anySlot();
    const ready = walk.slots.filter((slot) => this.isBootstrapped(slot));
    return ready.length === 0 ? this.anySlot() : dice.pick(ready);
  }

  private isBootstrapped(slot: number): boolean {
    return this.walk.nodeAt(slot).lastAcceptedState.lastAcceptedConfiguration !== NO_NODES;
  }

  private voteEarly(leader: number): void {
    const { walk, repertoire } = this;
    const term = walk.nodeAt(leader).currentTerm + 1;
    const voter = this.anySlot();
    if (voter !== leader && term <= repertoire.bounds.maxTerm)
      walk.take(voter, repertoire.startJoin(this.anyCandidate(), term));
  }

  private anyLeader(): number {
    const leaders = this.walk.slots.filter((slot) => this.walk.nodeAt(slot).electionWon);
    return leaders.length === 0 ? NONE : this.dice.pick(leaders);
  }

  private anyTerm(): number {
    const { maxTerm } = this.repertoire.bounds;
    return maxTerm - this.dice.below(Math.min(maxTerm, 4));
  }

  anyAction(slot: number): number {
    const { dice, walk, repertoire } = this;
    const roll = dice.below(10);
    if (roll === 0) return this.anyBootstrap(0.5);
    if (roll === 1) return repertoire.bounds.maxTerm > 0 ? repertoire.startJoin(this.anySlot(), this.anyTerm()) : NONE;
    if (roll === 2) return repertoire.restarts.length > 0 ? dice.pick(repertoire.restarts) : NONE;
    if (roll <= 4) return this.anyPublication(slot, 0.3);
    return walk.messages.length > 0 ? walk.machine.delivery(dice.pick(walk.messages)) : NONE;
  }

  private anyConfiguration(probability: number): number {
    const { configurations } = this.style;
    return configurations.length > 0 && this.dice.chance(probability) ? this.dice.pick(configurations) : OWN;
  }

  private anyBootstrap(wildness: number): number {
    const { properBootstraps, otherBootstraps } = this.repertoire;
    const other = this.anyConfiguration(wildness);
    if (other !== OWN) return at(otherBootstraps, other);
    return properBootstraps.length > 0 ? this.dice.pick(properBootstraps) : NONE;
  }

  /** `wildness` is how likely each part is to be other than a proper leader would choose. */
  private anyPublication(slot: number, wildness: number): number {
    if (!this.canPublish) return NONE;
    const { dice, style, repertoire } = this;
    const { maxTerm, maxVersion, values } = repertoire.bounds;
    const { currentTerm, lastPublishedVersion } = this.walk.nodeAt(slot);
    const next = Math.max(1, lastPublishedVersion + (dice.chance(style.skipsVersion) ? 2 : 1));
    const isWild = next > maxVersion || dice.chance(wildness);
    return repertoire.clientValue(
      currentTerm < 1 || currentTerm > maxTerm || dice.chance(wildness) ? this.anyTerm() : currentTerm,
      isWild ? maxVersion - dice.below(Math.min(maxVersion, 4)) : next,
      dice.chance(0.15) ? dice.below(values.length) : 0,
      this.anyConfiguration(style.reconfigures),
      this.anyConfiguration(wildness),
    );
  }

  private attempt(slot: number, action: number): boolean {
    return action !== NONE && this.walk.take(slot, action);
  }

  private elect(slot: number): number {
    const { dice, style, walk, repertoire } = this;
    const { maxTerm } = repertoire.bounds;
    if (!this.isBootstrapped(slot)) {
      if (!this.attempt(slot, this.anyBootstrap(style.trespasses))) this.attempt(slot, this.anyBootstrap(0));
    }
    if (maxTerm === 0) return slot;
    let highest = 0;
    for (const other of walk.slots) highest = Math.max(highest, walk.nodeAt(other).currentTerm);
    // A node that is behind can still win the term that others have begun.
    const joinsIn = walk.nodeAt(slot).currentTerm < highest && dice.chance(this.hasVoteIn(slot, highest) ? 0.8 : 0.1);
    const proper = highest + (joinsIn ? 0 : dice.chance(style.repeatsTerm) ? dice.pick([0, 0, -1, 2]) : 1);
    const request = repertoire.startJoin(slot, Math.max(1, Math.min(maxTerm, proper)));
    walk.take(slot, request);
    const isGreedy = dice.chance(style.greedy);
    const others = dice.shuffled(walk.slots);
    for (const voter of dice.chance(0.7) ? [slot, ...others] : others) {
      if (walk.nodeAt(slot).electionWon && !isGreedy) break;
      if (voter !== slot && !(dice.chance(style.trespasses) && this.deliverLatest(slot, "join", voter))) {
        walk.take(voter, request);
      }
      this.deliverLatest(slot, "join", voter);
    }
    return slot;
  }

  private hasVoteIn(slot: number, term: number): boolean {
    const { messages, machine } = this.walk;
    return messages.some((id) => {
      const message = machine.messages.get(id);
      return message.kind === "join" && message.to === this.ids[slot] && message.term === term;
    });
  }

  /** Hands a node the latest message of a kind that another has sent it. */
  private deliverLatest(slot: number, kind: MessageKind, sender: number): boolean {
    const { messages, machine } = this.walk;
    for (let index = messages.length - 1; index >= 0; index--) {
      const message = machine.messages.get(at(messages, index));
      if (message.kind === kind && message.from === this.ids[sender] && addresseeOf(message) === this.ids[slot]) {
        return this.walk.deliver(slot, at(messages, index));
      }
    }
    return false;
  }

  private write(slot: number): void {
    const { walk, style } = this;
    const { length } = walk.messages;
    for (const wildness of [style.trespasses / 2, 0, 0])
      if (this.attempt(slot, this.anyPublication(slot, wildness))) break;
    if (walk.messages.length > length) this.passOn(walk.lastMessage);
    else {
      // It may be in the middle of a publication.
      const id = this.ids[slot];
      const latest = walk.messages.findLast((it) => {
        const { kind, from } = walk.machine.messages.get(it);
        return from === id && (kind === "publishRequest" || kind === "applyCommit");
      });
      if (latest !== undefined) this.passOn(latest);
    }
  }

  /** Delivers a message and, in turn, the answers to it. */
  private passOn(id: number): void {
    const { walk, dice, style } = this;
    const message = walk.machine.messages.get(id);
    const addressee = addresseeOf(message);
    if (addressee !== null) walk.deliver(this.ids.indexOf(addressee), id);
    else if (message.kind === "publishRequest") this.replicate(id, this.ids.indexOf(message.from), message.state.term);
    else for (const slot of walk.slots) if (dice.chance(style.applies)) walk.deliver(slot, id);
  }

  private replicate(publication: number, leader: number, term: number): void {
    const { walk, dice, style, repertoire } = this;
    const others = dice.shuffled(walk.slots);
    const abandons = style.abandons * Math.min(1, 3 / others.length);
    for (const slot of dice.chance(0.5) ? [leader, ...others] : others) {
      if (dice.chance(abandons)) return;
      if (!walk.deliver(slot, publication) && walk.nodeAt(slot).currentTerm < term) {
        if (term > repertoire.bounds.maxTerm || dice.chance(0.6)) continue;
        walk.take(slot, repertoire.startJoin(leader, term));
        walk.deliver(slot, publication);
      }
      const { length } = walk.messages;
      this.deliverLatest(leader, "publishResponse", slot);
      if (walk.messages.length > length) {
        this.passOn(walk.lastMessage);
        if (!dice.chance(style.greedy)) return;
      }
    }
  }
}
