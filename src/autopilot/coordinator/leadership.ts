import { isReconfiguring, type StatePatch } from "../../model/clusterState";
import type { PublishRequest } from "../../model/messages";
import {
  difference,
  has,
  idsOf,
  intersection,
  NO_NODES,
  type NodeId,
  type NodeSet,
  setOf,
  union,
  withId,
} from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import type { StepOf } from "../../scenario/scenario";
import { type Appointment, isPending, type Scope } from "../engine/agenda";
import { FollowersChecker } from "./followersChecker";
import { type Metadata, nodeMayWinElection } from "./metadata";
import { Publication, type PublicationFailure, type PublicationListener } from "./publication";
import { reconfigure } from "./reconfigurator";
import type { JoinRequests, Server } from "./server";

export type Write = StepOf<"clientWrite">;

/** Who waits for the running publication. */
interface Waiting {
  readonly joinRequests?: JoinRequests;
  readonly write?: Write;
}

/** One term as leader: it publishes one change at a time, the most urgent first. */
export class Leadership implements Scope, PublicationListener {
  readonly name = "leader";
  readonly node: NodeId;
  isOpen = true;
  publication: Publication | null = null;
  private readonly followers: FollowersChecker;
  private readonly writes: Write[] = [];
  private waiting: Waiting = {};
  private nextTurn: Appointment | null = null;

  constructor(
    private readonly server: Server,
    readonly joinRequests: JoinRequests,
  ) {
    this.node = server.node;
    this.followers = new FollowersChecker(server, this, () => this.wake());
    this.wake();
  }

  get isIdle(): boolean {
    return !this.publication && !(this.nextTurn && isPending(this.nextTurn));
  }

  close(): void {
    this.isOpen = false;
    this.followers.close();
    this.publication?.close();
    this.answerWaiting(this.server.isOpen && this.publication?.isCommitted === true);
    for (const write of this.writes) this.server.simulation.answer(write, "noLeader");
  }

  onDisconnect(peer: NodeId): void {
    this.followers.onDisconnect(peer);
    this.publication?.onFailure(peer);
  }

  acceptsCheckFrom(node: NodeId): boolean {
    return has(this.followers.members, node);
  }

  write(write: Write): void {
    this.writes.push(write);
    this.wake();
  }

  /** There may be something new to publish. Whatever else comes up in this millisecond joins the batch. */
  wake(): void {
    if (this.isIdle) this.nextTurn = this.server.simulation.agenda.after(this, 1, () => this.publishNext());
  }

  /** Sees a publication through, whether just made or found in the scenario. */
  conduct(request: PublishRequest, metadata: Metadata, waiting: Waiting): void {
    this.waiting = waiting;
    this.followers.setMembers(metadata.members);
    this.publication = new Publication(this.server, request, metadata, this);
    this.publication.start(this.followers.faulty);
  }

  /** Having heard of a higher term, the leader moves above it, once any publication is over. */
  bumpTermIfBehind(): void {
    const { server, node } = this;
    const { maxTermSeen } = server;
    if (!this.isOpen || this.publication || maxTermSeen <= server.state.currentTerm) return;
    server.ensureTermAtLeast(node, maxTermSeen);
    // A new candidate has no peers yet, so this election reaches only itself.
    server.handleStartJoin({ kind: "startJoin", node, candidate: node, term: server.electionTerm });
  }

  onApplied(target: NodeId, version: number): void {
    this.followers.onApplied(target, version);
  }

  onCompletion(publication: Publication, failure: PublicationFailure | null): void {
    const { server, node } = this;
    if (failure) server.take({ kind: "failPublication", node, cause: failure });
    else this.countAttachedJoins(publication);
    this.publication = null;
    this.answerWaiting(!failure);
    if (failure) {
      server.becomeCandidate();
      return;
    }
    this.followers.detectLag(publication.request.state.version);
    this.bumpTermIfBehind();
    if (this.isOpen) this.abdicateIfExcluded(publication);
    if (this.isOpen) this.wake();
  }

  private answerWaiting(isCommitted: boolean): void {
    const { joinRequests = [], write } = this.waiting;
    this.waiting = {};
    for (const request of joinRequests) request.answer();
    if (write) this.server.simulation.answer(write, isCommitted ? "acknowledged" : "failed");
  }

  private countAttachedJoins({ attachedJoins }: Publication): void {
    const { server } = this;
    for (const [voter, join] of attachedJoins) {
      if (join) server.handleJoin(join);
      else if (isEligible(server.simulation.params, voter) && !has(server.state.joinVotes, voter)) {
        // It voted for a rival, and only a new term frees its vote.
        server.seeTerm(server.state.currentTerm + 1);
      }
    }
  }

  private abdicateIfExcluded({ applied, metadata }: Publication): void {
    const { server, node } = this;
    const { random, params } = server.simulation;
    const mayWin = (id: NodeId): boolean => nodeMayWinElection(server.state.lastAcceptedState, metadata, id);
    const candidate = mayWin(node)
      ? undefined
      : random.pickIfAny(idsOf(intersection(applied, params.eligible)).filter(mayWin));
    if (candidate === undefined) return;
    const { launched } = server.take({ kind: "requestVotes", node, candidate, term: server.electionTerm });
    server.sendAll(launched, metadata.members);
    server.becomeCandidate();
  }

  private publishNext(): void {
    if (this.publication) return;
    const { server, node, followers } = this;
    const { metadata } = server;
    const isEstablished = server.state.lastAcceptedState.term === server.state.currentTerm;
    // An exclusion names a node, and takes effect only once that node is a member.
    const exclusions = intersection(server.simulation.frame.exclusions, union(metadata.members, metadata.exclusions));
    const configuration = this.improvedConfiguration();
    if (isEstablished && followers.faulty !== NO_NODES) {
      this.publish({}, { ...metadata, members: difference(metadata.members, followers.faulty) });
    } else if (!isEstablished || this.joinRequests.length > 0) {
      const joinRequests = this.joinRequests.splice(0);
      const members = withId(union(metadata.members, setOf(joinRequests.map(({ from }) => from))), node);
      const added = idsOf(difference(members, withId(metadata.members, node)));
      if (added.length > 0) server.take({ kind: "addMembers", node, nodes: added });
      this.publish({}, { ...metadata, members }, { joinRequests });
    } else if (exclusions !== metadata.exclusions) {
      this.publish({}, { ...metadata, exclusions });
    } else if (configuration !== server.state.lastAcceptedState.lastAcceptedConfiguration) {
      this.publish({ lastAcceptedConfiguration: idsOf(configuration) }, metadata);
    } else {
      const write = this.writes.shift();
      if (write) this.publish({ value: write.value }, metadata, { write });
    }
  }

  private improvedConfiguration(): NodeSet {
    const { metadata, simulation, state } = this.server;
    const current = state.lastAcceptedState.lastAcceptedConfiguration;
    if (isReconfiguring(state.lastAcceptedState)) return current;
    return reconfigure({
      autoShrink: simulation.settings["cluster.auto_shrink_voting_configuration"],
      live: intersection(intersection(metadata.members, state.joinVotes), simulation.params.eligible),
      retired: metadata.exclusions,
      leader: this.node,
      current,
    });
  }

  private publish(change: StatePatch, metadata: Metadata, waiting: Waiting = {}): void {
    const { server, node } = this;
    const state = server.state.lastAcceptedState.clusterUUIDKnown ? change : { ...change, clusterUUIDKnown: true };
    const { outcome, index } = server.take({
      kind: "clientValue",
      node,
      ...(Object.keys(state).length > 0 ? { state } : {}),
    });
    if (outcome.type === "accepted" && outcome.sent?.kind === "publishRequest") {
      this.conduct(outcome.sent, { ...metadata, clusterUUID: metadata.clusterUUID ?? index }, waiting);
    } else {
      this.waiting = waiting;
      server.becomeCandidate();
    }
  }
}
