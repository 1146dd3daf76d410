/** Supplies the steps that the model needs before a logged one, greedily. Each is taken only if the model allows it. */
import { compareKeys, isReconfiguring, type Key, keyLE, sameKey } from "../../model/clusterState";
import { isBootstrapped } from "../../model/coordinationState";
import { has, idsOf, intersection, NO_NODES, type NodeId, type NodeSet, union, withId } from "../../model/nodeSet";
import { hasQuorum } from "../../model/quorum";
import type { Step, StepOf } from "../../scenario/scenario";
import type { Knowledge } from "./knowledge";
import type { Steps } from "./steps";

/** A state, by its leader and key. */
export interface Published extends Key {
  readonly leader: NodeId;
}

/** How far back a candidate's state is looked for. */
const STATES_KEPT = 50;

const delivery = (
  kind: "publish" | "commit",
  node: NodeId,
  { leader, term, version }: Published,
): StepOf<"publish" | "commit"> => ({
  kind,
  node,
  from: leader,
  term,
  version,
});

export class Inference {
  /** The nodes whose logs show every call just now. Nothing is inferred at them. */
  traced: NodeSet = NO_NODES;
  /** Some configuration is assumed, and not logged. */
  assumesVoters = false;
  private readonly held: Published[] = [];

  constructor(
    private readonly steps: Steps,
    private readonly knowledge: Knowledge,
  ) {}

  /** Notes that a node has accepted a state. */
  hold(state: Published): void {
    const last = this.held.at(-1);
    if (last && last.leader === state.leader && sameKey(last, state)) return;
    if (this.held.push(state) > STATES_KEPT) this.held.shift();
  }

  /** A step that `isProved` by the logs stays, whether or not a later one needs it. */
  infer(step: Step & { readonly node: NodeId }, isProved = false): boolean {
    if (has(this.traced, step.node)) return false;
    const outcome = this.steps.outcomeOf(step);
    if (outcome?.type === "refused") return false;
    const before = isProved ? null : this.steps.node(step.node);
    this.steps.take(step.node, step, null, outcome).optionalFrom = before;
    if (step.kind === "publish") this.hold({ leader: step.from, term: step.term, version: step.version });
    return true;
  }

  /** Has the message sent that a step handles. */
  send(step: Step): void {
    if (this.steps.isSent(step)) return;
    if (step.kind === "join") this.enter(step.from, step.term, step.node);
    if (step.kind === "publish") this.publish({ ...step, leader: step.from });
    if (step.kind === "respond") this.accept(step.from, { ...step, leader: step.node });
    if (step.kind === "commit") this.commit({ ...step, leader: step.from });
  }

  /** Brings about all that a step needs. */
  prepare(step: Step): void {
    if (step.kind === "startJoin") this.catchUp(step.node, step.term);
    if (step.kind === "join") {
      this.enter(step.node, step.term, step.node);
      this.bootstrap(step.node, { term: step.term, version: 0 });
    }
    if (step.kind === "respond") this.publish({ ...step, leader: step.node });
    this.send(step);
    if (step.kind === "publish") this.enter(step.node, step.term, step.from);
    if (step.kind === "commit") this.accept(step.node, { ...step, leader: step.from });
  }

  /** A node enters a term by a vote. */
  enter(node: NodeId, term: number, candidate: NodeId): void {
    if (this.steps.node(node).currentTerm >= term || has(this.traced, node)) return;
    this.catchUp(node, term);
    this.infer({ kind: "startJoin", node, candidate, term });
  }

  /** A node that will win an election needs the newest state, which it cannot take once it has left that term. */
  private catchUp(node: NodeId, term: number): void {
    const bound = this.knowledge.versionToBeat(node, term);
    if (bound === null || has(this.traced, node)) return;
    const peers = this.knowledge.clusterOf(node);
    const state = this.held.findLast((each) => has(peers, each.leader) && each.term < term && each.version < bound);
    if (!state) return;
    this.accept(node, state);
    this.settle(node, state);
  }

  /** A node that has not learned of the commit of a change of voters would still need the old ones to win. */
  settle(node: NodeId, state: Published): void {
    const own = this.steps.node(node).lastAcceptedState;
    if (!isReconfiguring(own) || !sameKey(own, state)) return;
    const later = this.knowledge.firstVoters(node, { term: state.term + 1, version: 0 });
    if (later === own.lastCommittedConfiguration) return;
    const joined = this.knowledge.nextJoined(node, state.term + 1);
    const needsFewerVoters = !hasQuorum(own.lastCommittedConfiguration, joined);
    if (later || (needsFewerVoters && this.steps.isSent(delivery("commit", node, state)))) this.apply(node, state);
  }

  private bootstrap(node: NodeId, key: Key): void {
    if (isBootstrapped(this.steps.node(node)) || has(this.traced, node)) return;
    const shown = this.knowledge.firstVoters(node, key);
    this.assumesVoters ||= !shown;
    const voters = shown ?? this.knowledge.assumedBy(node).first(node, key);
    this.infer({ kind: "bootstrap", node, configuration: idsOf(voters) });
  }

  /** The voters in the order in which to call on them: those that the logs name, and then those that cost least. */
  private ranked(configurations: readonly NodeSet[], state: Published, named: readonly NodeSet[]): NodeId[] {
    const { steps, knowledge } = this;
    const members = knowledge.assumedBy(state.leader).membersAt(state);
    const rankOf = (id: NodeId): number =>
      [
        id === state.leader,
        ...named.map((nodes) => has(nodes, id)),
        !has(steps.stopped, id),
        has(members, id),
        configurations.every((voters) => has(voters, id)),
        steps.node(id).currentTerm === state.term,
      ].reduce((rank, holds) => 2 * rank + Number(holds), 0);
    return idsOf(intersection(configurations.reduce(union), knowledge.params.eligible)).sort(
      (a, b) => rankOf(b) - rankOf(a),
    );
  }

  /** Calls on voters until each configuration has a quorum of `votes`. */
  private gather(
    configurations: readonly NodeSet[],
    candidates: readonly NodeId[],
    votes: () => NodeSet,
    callOn: (voter: NodeId) => void,
  ): void {
    for (const voter of candidates) {
      const isNeeded = configurations.some((voters) => has(voters, voter) && !hasQuorum(voters, votes()));
      if (isNeeded && !has(votes(), voter)) callOn(voter);
    }
  }

  private collectVotes(state: Published, configurations: readonly NodeSet[]): void {
    const { leader, term } = state;
    const own = this.steps.node(leader).lastAcceptedState;
    const { joined = NO_NODES, holders = NO_NODES } = this.knowledge.firstOfTerm(leader, term) ?? {};
    const candidates = this.ranked(configurations, state, [joined, holders]);
    const votes = (): NodeSet => this.steps.node(leader).joinVotes;
    const callOn = (from: NodeId): void => {
      const join = { kind: "join", node: leader, from, term } as const;
      if (!this.steps.isSent(join) && keyLE(this.steps.node(from).lastAcceptedState, own))
        this.enter(from, term, leader);
      this.infer(join);
    };
    // Its own vote comes last. That is the step which the line of the election is given to, and it names no other node.
    this.gather(configurations, candidates, () => withId(votes(), leader), callOn);
    this.gather(configurations, candidates, votes, callOn);
  }

  elect(state: Published): void {
    const { leader, term } = state;
    if (has(this.traced, leader)) return;
    this.enter(leader, term, leader);
    if (this.steps.node(leader).currentTerm !== term || this.steps.node(leader).electionWon) return;
    this.bootstrap(leader, state);
    const { lastCommittedConfiguration, lastAcceptedConfiguration } = this.steps.node(leader).lastAcceptedState;
    this.collectVotes(state, [lastCommittedConfiguration, lastAcceptedConfiguration]);
  }

  /** The step that publishes a state, once all that it needs has been brought about. */
  clientValue(state: Published, assumed?: NodeSet): StepOf<"clientValue"> {
    const { leader, term, version } = state;
    const { steps, knowledge } = this;
    this.elect(state);
    const earlier = { leader, term, version: steps.node(leader).lastPublishedVersion };
    const hasPublished = steps.node(leader).currentTerm === term && steps.isSent(delivery("publish", leader, earlier));
    if (hasPublished) this.accept(leader, earlier);
    const { voters: shown, committedVoters, publishing, applied } = knowledge.publications.get(leader, state) ?? {};
    const current = steps.node(leader).lastAcceptedState.lastAcceptedConfiguration;
    // A server changes its voters in a state of its own, after the one that changes the members.
    const mayChange = hasPublished && !publishing && !applied;
    const isLogged = knowledge.publications.get(leader, state)?.isShown ?? false;
    const guess = mayChange ? knowledge.assumedBy(leader).wanted(leader, earlier, current, isLogged) : current;
    let voters = shown ?? assumed ?? guess;
    this.assumesVoters ||= !shown;
    const before = steps.node(leader).lastAcceptedState;
    const needsCommit =
      isReconfiguring(before) && (voters !== current || committedVoters !== before.lastCommittedConfiguration);
    if (hasPublished && needsCommit) this.apply(leader, earlier);
    if (!has(this.traced, leader) && steps.node(leader).currentTerm === term) this.collectVotes(state, [voters]);
    const node = steps.node(leader);
    const canChange = !isReconfiguring(node.lastAcceptedState) && hasQuorum(voters, node.joinVotes);
    if (!canChange && !has(this.traced, leader)) voters = current;
    const isKept =
      !committedVoters ||
      !has(this.traced, leader) ||
      committedVoters === node.lastAcceptedState.lastCommittedConfiguration;
    const patch = {
      ...(term !== node.currentTerm && { term }),
      version,
      ...(voters !== current && { lastAcceptedConfiguration: idsOf(voters) }),
      ...(!isKept && { lastCommittedConfiguration: idsOf(committedVoters) }),
    };
    return { kind: "clientValue", node: leader, state: patch };
  }

  private publish(state: Published, voters?: NodeSet): boolean {
    if (this.steps.isSent(delivery("publish", state.leader, state))) return true;
    if (has(this.traced, state.leader) || this.steps.node(state.leader).currentTerm > state.term) return false;
    return this.infer(this.clientValue(state, voters));
  }

  accept(node: NodeId, state: Published): void {
    const { currentTerm, lastAcceptedState } = this.steps.node(node);
    if (has(this.traced, node) || currentTerm > state.term || compareKeys(lastAcceptedState, state) >= 0) return;
    if (!this.publish(state)) return;
    this.enter(node, state.term, state.leader);
    this.infer(delivery("publish", node, state));
  }

  private commit(state: Published): void {
    const { leader, term, version } = state;
    const { steps } = this;
    if (has(this.traced, leader) || !this.publish(state)) return;
    const { currentTerm, lastPublishedVersion, lastPublishedConfiguration, lastAcceptedState } = steps.node(leader);
    if (currentTerm !== term || lastPublishedVersion !== version) return;
    const configurations = [lastAcceptedState.lastCommittedConfiguration, lastPublishedConfiguration];
    const holders = this.knowledge.publications.get(leader, state)?.holders ?? NO_NODES;
    const candidates = this.ranked(configurations, state, [holders]);
    this.gather(
      configurations,
      candidates,
      () => steps.node(leader).publishVotes,
      (from) => {
        this.accept(from, state);
        this.infer({ kind: "respond", node: leader, from, term, version });
      },
    );
  }

  apply(node: NodeId, state: Published): void {
    const step = delivery("commit", node, state);
    if (has(this.traced, node)) return;
    this.prepare(step);
    this.infer(step);
  }

  /** Fills the unlogged version after `state` with a change of voters, if what follows needs one. */
  reconfigure(state: Published): void {
    const { leader } = state;
    const { lastPublishedConfiguration: current, lastPublishedVersion, currentTerm } = this.steps.node(leader);
    if (has(this.traced, leader) || currentTerm !== state.term || lastPublishedVersion !== state.version) return;
    const voters = this.knowledge.assumedBy(leader).wanted(leader, state, current, false);
    const next = { ...state, version: state.version + 1 };
    if (voters !== current && this.publish(next, voters)) this.commit(next);
  }
}
