import { isBootstrapped } from "../../model/coordinationState";
import { addresseeOf, type MessageKind } from "../../model/messages";
import { idsOf } from "../../model/nodeSet";
import { at, NONE } from "../tables/intList";
import type { Dice } from "./dice";
import type { Repertoire } from "./repertoire";
import type { Walk } from "./walk";
import type { Whims } from "./whims";

/** Extends a walk at random by whole phases of the protocol: elect, publish to some, commit at some. */
export class Phases {
  private readonly ids: readonly number[];

  constructor(
    private readonly walk: Walk,
    private readonly repertoire: Repertoire,
    private readonly whims: Whims,
    private readonly dice: Dice,
  ) {
    this.ids = idsOf(walk.machine.params.nodes);
  }

  /** One more phase. */
  next(): void {
    const { dice, walk } = this;
    const { style } = this.whims;
    if (dice.chance(style.trespasses) && this.trespass()) return;
    if (dice.chance(style.restarts)) walk.take(this.whims.anySlot(), dice.pick(this.repertoire.restarts));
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
      const slot = this.whims.anySlot();
      const action = this.whims.anyAction(slot);
      if (this.attempt(slot, action)) return;
    }
  }

  private trespass(): boolean {
    const { walk } = this;
    for (let tries = 0; tries < 20; tries++) {
      const slot = this.whims.anySlot();
      const action = this.whims.anyAction(slot);
      const { length } = walk.messages;
      if (action === NONE || !walk.needsMissingRule(slot, action) || !walk.take(slot, action)) continue;
      if (walk.messages.length > length) this.passOn(walk.lastMessage);
      return true;
    }
    return false;
  }

  private anyCandidate(): number {
    const { walk, dice } = this;
    if (!dice.chance(this.whims.style.reelects)) return this.whims.anySlot();
    const ready = walk.slots.filter((slot) => isBootstrapped(walk.nodeAt(slot)));
    return ready.length === 0 ? this.whims.anySlot() : dice.pick(ready);
  }

  private voteEarly(leader: number): void {
    const { walk, repertoire } = this;
    const term = walk.nodeAt(leader).currentTerm + 1;
    const voter = this.whims.anySlot();
    if (voter !== leader && term <= repertoire.bounds.maxTerm)
      walk.take(voter, repertoire.startJoin(this.anyCandidate(), term));
  }

  private anyLeader(): number {
    const leaders = this.walk.slots.filter((slot) => this.walk.nodeAt(slot).electionWon);
    return leaders.length === 0 ? NONE : this.dice.pick(leaders);
  }

  private attempt(slot: number, action: number): boolean {
    return action !== NONE && this.walk.take(slot, action);
  }

  private elect(slot: number): number {
    const { dice, walk, repertoire } = this;
    const { style } = this.whims;
    const { maxTerm } = repertoire.bounds;
    if (!isBootstrapped(walk.nodeAt(slot))) {
      if (!this.attempt(slot, this.whims.anyBootstrap(style.trespasses)))
        this.attempt(slot, this.whims.anyBootstrap(0));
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
    const { walk } = this;
    const { style } = this.whims;
    const { length } = walk.messages;
    for (const wildness of [style.trespasses / 2, 0, 0])
      if (this.attempt(slot, this.whims.anyPublication(slot, wildness))) break;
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
    const { walk, dice } = this;
    const { style } = this.whims;
    const message = walk.machine.messages.get(id);
    const addressee = addresseeOf(message);
    if (addressee !== null) walk.deliver(this.ids.indexOf(addressee), id);
    else if (message.kind === "publishRequest") this.replicate(id, this.ids.indexOf(message.from), message.state.term);
    else for (const slot of walk.slots) if (dice.chance(style.applies)) walk.deliver(slot, id);
  }

  private replicate(publication: number, leader: number, term: number): void {
    const { walk, dice, repertoire } = this;
    const { style } = this.whims;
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
