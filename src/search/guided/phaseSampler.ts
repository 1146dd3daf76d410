import { isBootstrapped } from "../../model/coordinationState";
import { addresseeOf, type MessageKind } from "../../model/messages";
import { idsOf } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import { at, NONE } from "../tables/intList";
import type { ActionSampler } from "./actionSampler";
import type { ActionSpace } from "./actionSpace";
import { skipsRule } from "./coverageFeatures";
import type { Execution } from "./execution";

/** Structure-aware generation: extends a run at random by whole phases: elect, publish to some, commit at some. */
export class PhaseSampler {
  private readonly ids: readonly number[];

  constructor(
    private readonly execution: Execution,
    private readonly space: ActionSpace,
    private readonly sampler: ActionSampler,
    private readonly random: Random,
  ) {
    this.ids = idsOf(execution.transitions.params.nodes);
  }

  /** One more phase. */
  next(): void {
    const { random, execution } = this;
    const { swarm } = this.sampler;
    if (random.chance(swarm.skipsRule) && this.skipRule()) return;
    if (random.chance(swarm.restarts)) execution.take(this.sampler.anySlot(), random.pick(this.space.restarts));
    else if (random.chance(swarm.takesRandomStep)) this.randomStep();
    else {
      const leader = random.chance(swarm.elects) ? NONE : this.anyLeader();
      const slot = leader === NONE ? this.elect(this.anyCandidate()) : leader;
      if (random.chance(swarm.votesEarly)) this.voteEarly(slot);
      if (leader !== NONE && random.chance(swarm.votesLate)) this.voteLate(leader);
      if (leader !== NONE || random.chance(0.8)) this.write(slot);
    }
  }

  /** Any one step that the rules allow. */
  randomStep(): void {
    for (let tries = 0; tries < 12; tries++) {
      const slot = this.sampler.anySlot();
      const action = this.sampler.anyAction(slot);
      if (this.attempt(slot, action)) return;
    }
  }

  /** Has each node in turn publish, as the leader that it is or after an election: so most damage comes to light. */
  tryEachLeader(): void {
    const { execution, random } = this;
    if (execution.isOver || !execution.features.some(skipsRule)) return;
    const { length } = execution.moves;
    for (const slot of execution.slots) {
      if (execution.nodeAt(slot).electionWon) {
        if (random.chance(0.5)) this.write(slot);
        if (random.chance(0.5)) this.voteLate(slot);
        this.write(slot);
        if (execution.isMet) return;
        execution.rewindTo(length);
      }
      if (!isBootstrapped(execution.nodeAt(slot)) && random.chance(0.8)) continue;
      for (const joinsIn of [false, true]) {
        if (joinsIn && !this.isBehind(slot)) continue;
        // A commit may leave fewer voters to ask.
        this.deliverAll(slot, "applyCommit");
        this.write(this.elect(slot, joinsIn));
        if (execution.isMet) return;
        execution.rewindTo(length);
      }
    }
  }

  /** Hands a node every message of a kind that has an effect on it, also those that it has had. */
  deliverAll(slot: number, kind: MessageKind): void {
    const { execution } = this;
    const own = this.ids[slot];
    for (const id of execution.messages) {
      const message = execution.transitions.messages.get(id);
      if (message.kind === kind && (addresseeOf(message) ?? own) === own) execution.deliver(slot, id);
    }
  }

  private skipRule(): boolean {
    const { execution } = this;
    for (let tries = 0; tries < 20; tries++) {
      const slot = this.sampler.anySlot();
      const action = this.sampler.anyAction(slot);
      const { length } = execution.messages;
      if (action === NONE || !execution.wouldSkipRule(slot, action) || !execution.take(slot, action)) continue;
      if (execution.messages.length > length) this.propagate(execution.lastMessage);
      return true;
    }
    return false;
  }

  private anyCandidate(): number {
    const { execution, random } = this;
    if (!random.chance(this.sampler.swarm.reelects)) return this.sampler.anySlot();
    const ready = execution.slots.filter((slot) => isBootstrapped(execution.nodeAt(slot)));
    return ready.length === 0 ? this.sampler.anySlot() : random.pick(ready);
  }

  private voteEarly(leader: number): void {
    const { execution, space } = this;
    const term = execution.nodeAt(leader).currentTerm + 1;
    const voter = this.sampler.anySlot();
    if (voter !== leader && term <= space.bounds.maxTerm)
      execution.take(voter, space.startJoin(this.anyCandidate(), term));
  }

  /** A leader counts its votes anew with each one, and may lose or regain its election by that. */
  private voteLate(leader: number): void {
    const { execution, space } = this;
    const request = space.startJoin(leader, execution.nodeAt(leader).currentTerm);
    for (const voter of [leader, ...this.sampler.askedBy(leader)]) {
      execution.take(voter, request);
      if (this.deliverLatest(leader, "join", voter) && execution.nodeAt(leader).electionWon) return;
    }
  }

  private anyLeader(): number {
    const leaders = this.execution.slots.filter((slot) => this.execution.nodeAt(slot).electionWon);
    return leaders.length === 0 ? NONE : this.random.pick(leaders);
  }

  private attempt(slot: number, action: number): boolean {
    return action !== NONE && this.execution.take(slot, action);
  }

  private get highestTerm(): number {
    const { execution } = this;
    return execution.slots.reduce((highest, slot) => Math.max(highest, execution.nodeAt(slot).currentTerm), 0);
  }

  private isBehind(slot: number): boolean {
    return this.execution.nodeAt(slot).currentTerm < this.highestTerm;
  }

  /** A node that is behind can still win the term that others have begun. */
  private mayJoinIn(slot: number): boolean {
    return this.isBehind(slot) && this.random.chance(this.hasVoteIn(slot, this.highestTerm) ? 0.8 : 0.1);
  }

  private elect(slot: number, joinsIn = this.mayJoinIn(slot)): number {
    const { random, execution, space } = this;
    const { swarm } = this.sampler;
    const { maxTerm } = space.bounds;
    if (!isBootstrapped(execution.nodeAt(slot))) {
      if (!this.attempt(slot, this.sampler.anyBootstrap(swarm.skipsRule)))
        this.attempt(slot, this.sampler.anyBootstrap(0));
    }
    if (maxTerm === 0) return slot;
    const highest = this.highestTerm;
    const offset = joinsIn ? 0 : random.chance(swarm.repeatsTerm) ? random.pick([0, 0, -1, 2]) : null;
    const proper = offset === null ? this.sampler.after("term", highest) : highest + offset;
    const request = space.startJoin(slot, Math.max(1, Math.min(maxTerm, proper)));
    execution.take(slot, request);
    const exceedsQuorum = random.chance(swarm.exceedsQuorum);
    const others = this.sampler.askedBy(slot);
    for (const voter of random.chance(0.7) ? [slot, ...others] : others) {
      if (execution.nodeAt(slot).electionWon && !exceedsQuorum) break;
      if (voter !== slot && !(random.chance(swarm.skipsRule) && this.deliverLatest(slot, "join", voter))) {
        execution.take(voter, request);
      }
      this.deliverLatest(slot, "join", voter);
    }
    return slot;
  }

  private hasVoteIn(slot: number, term: number): boolean {
    const { messages, transitions } = this.execution;
    return messages.some((id) => {
      const message = transitions.messages.get(id);
      return message.kind === "join" && message.to === this.ids[slot] && message.term === term;
    });
  }

  /** Hands a node the latest message of a kind that another has sent it. */
  private deliverLatest(slot: number, kind: MessageKind, sender: number): boolean {
    const { messages, transitions } = this.execution;
    for (let index = messages.length - 1; index >= 0; index--) {
      const message = transitions.messages.get(at(messages, index));
      if (message.kind === kind && message.from === this.ids[sender] && addresseeOf(message) === this.ids[slot]) {
        return this.execution.deliver(slot, at(messages, index));
      }
    }
    return false;
  }

  private write(slot: number): void {
    const { execution } = this;
    const { swarm } = this.sampler;
    const { length } = execution.messages;
    for (const deviation of [swarm.skipsRule / 2, 0, 0])
      if (this.attempt(slot, this.sampler.anyPublication(slot, deviation))) break;
    if (execution.messages.length > length) this.propagate(execution.lastMessage);
    else {
      // It may be in the middle of a publication.
      const id = this.ids[slot];
      const latest = execution.messages.findLast((it) => {
        const { kind, from } = execution.transitions.messages.get(it);
        return from === id && (kind === "publishRequest" || kind === "applyCommit");
      });
      if (latest !== undefined) this.propagate(latest);
    }
  }

  /** Delivers a message and, in turn, the answers to it. */
  private propagate(id: number): void {
    const { execution, random } = this;
    const { swarm } = this.sampler;
    const message = execution.transitions.messages.get(id);
    const addressee = addresseeOf(message);
    if (addressee !== null) execution.deliver(this.ids.indexOf(addressee), id);
    else if (message.kind === "publishRequest") this.replicate(id, this.ids.indexOf(message.from), message.state.term);
    else for (const slot of this.sampler.slotsInPlay) if (random.chance(swarm.applies)) execution.deliver(slot, id);
  }

  private replicate(publication: number, leader: number, term: number): void {
    const { execution, random, space } = this;
    const { swarm } = this.sampler;
    const others = this.sampler.askedBy(leader);
    const isOvertaken = term < space.bounds.maxTerm && random.chance(swarm.votesEarly);
    const nextElection = isOvertaken ? space.startJoin(this.anyCandidate(), term + 1) : NONE;
    const abandons = swarm.abandons * Math.min(1, 3 / execution.slots.length);
    for (const slot of random.chance(0.5) ? [leader, ...others] : others) {
      if (random.chance(abandons)) return;
      if (isOvertaken && slot !== leader && random.chance(0.5)) execution.take(slot, nextElection);
      if (!execution.deliver(slot, publication) && execution.nodeAt(slot).currentTerm < term) {
        if (term > space.bounds.maxTerm || random.chance(0.6)) continue;
        execution.take(slot, space.startJoin(leader, term));
        execution.deliver(slot, publication);
      }
      const { length } = execution.messages;
      this.deliverLatest(leader, "publishResponse", slot);
      if (execution.messages.length > length) {
        this.propagate(execution.lastMessage);
        if (!random.chance(swarm.exceedsQuorum)) return;
      }
    }
  }
}
