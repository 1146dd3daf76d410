import { mayFormQuorum } from "../../analysis/quorums";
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
import { electionQuorum } from "../../model/quorum";
import { isPending, type ScheduledEvent, type Scope } from "../runtime/eventQueue";
import { FollowersChecker } from "./followersChecker";
import type { JoinRequests, LocalServer, Write } from "./interfaces";
import { type Metadata, nodeMayWinElection } from "./metadata";
import { Publication, type PublicationFailure, type PublicationListener } from "./publication";
import { reconfigure } from "./reconfigurator";

/** The requests that are answered when the running publication ends. */
interface Waiters {
  readonly joinRequests?: JoinRequests;
  readonly write?: Write;
}

/** What a server does as the leader of one term: it publishes one change at a time, the most urgent first. */
export class LeaderRole implements Scope, PublicationListener {
  readonly name = "leader";
  readonly node: NodeId;
  isOpen = true;
  publication: Publication | null = null;
  private readonly followers: FollowersChecker;
  private readonly writes: Write[] = [];
  private waiting: Waiters = {};
  private nextPublication: ScheduledEvent | null = null;

  constructor(
    private readonly server: LocalServer,
    readonly joinRequests: JoinRequests,
  ) {
    this.node = server.node;
    this.followers = new FollowersChecker(server, this, () => this.schedulePublication());
    this.schedulePublication();
  }

  get isIdle(): boolean {
    return !this.publication && !(this.nextPublication && isPending(this.nextPublication));
  }

  close(): void {
    this.isOpen = false;
    this.followers.close();
    this.publication?.close();
    this.answerWaiting(this.server.isRunning && this.publication?.isCommitted === true);
    for (const write of this.writes) this.server.environment.replyToClient(write, "noLeader");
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
    this.schedulePublication();
  }

  /** Looks for something to publish a millisecond from now, so that changes that arrive together are batched. */
  schedulePublication(): void {
    if (this.isIdle) this.nextPublication = this.server.environment.events.schedule(this, 1, () => this.publishNext());
  }

  /** For a new state, or for one that the scenario was publishing when the autopilot took over. */
  startPublication(request: PublishRequest, metadata: Metadata, waiting: Waiters): void {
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
    if (this.isOpen) this.schedulePublication();
  }

  private answerWaiting(isCommitted: boolean): void {
    const { joinRequests = [], write } = this.waiting;
    this.waiting = {};
    for (const request of joinRequests) request.answer();
    if (write) this.server.environment.replyToClient(write, isCommitted ? "acknowledged" : "failed");
  }

  private countAttachedJoins({ attachedJoins }: Publication): void {
    const { server } = this;
    for (const [voter, join] of attachedJoins) {
      if (join) server.handleJoin(join);
      else if (isEligible(server.environment.params, voter) && !has(server.state.joinVotes, voter)) {
        // It voted for another candidate in this term, so it can vote for this node only in a new one.
        server.updateMaxTermSeen(server.state.currentTerm + 1);
      }
    }
  }

  private abdicateIfExcluded({ applied, metadata }: Publication): void {
    const { server, node } = this;
    const { random, params } = server.environment;
    const mayWin = (id: NodeId): boolean => nodeMayWinElection(server.state.lastAcceptedState, metadata, id);
    const candidate = mayWin(node)
      ? undefined
      : random.pickIfAny(idsOf(intersection(applied, params.eligible)).filter(mayWin));
    if (candidate === undefined) return;
    const { sentEnvelopes } = server.take({ kind: "requestVotes", node, candidate, term: server.electionTerm });
    server.sendAll(sentEnvelopes, metadata.members);
    server.becomeCandidate();
  }

  private publishNext(): void {
    if (this.publication) return;
    const { server, node, followers } = this;
    const { metadata } = server;
    const isEstablished = server.state.lastAcceptedState.term === server.state.currentTerm;
    // An exclusion names a node, and takes effect only once that node is a member.
    const exclusions = intersection(server.environment.frame.exclusions, union(metadata.members, metadata.exclusions));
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
    const { metadata, environment, state } = this.server;
    const current = state.lastAcceptedState.lastAcceptedConfiguration;
    if (isReconfiguring(state.lastAcceptedState)) return current;
    const { params } = environment;
    const live = intersection(intersection(metadata.members, state.joinVotes), params.eligible);
    const proposed = reconfigure({
      autoShrink: environment.settings["cluster.auto_shrink_voting_configuration"],
      live,
      retired: metadata.exclusions,
      leader: this.node,
      current,
    });
    // The reconfigurator goes by majorities. Under an edited quorum, its choice could be one that cannot be committed.
    const isWorkable =
      electionQuorum(params, proposed, state.joinVotes) && mayFormQuorum(params, "publishQuorum", [proposed], live);
    return isWorkable ? proposed : current;
  }

  private publish(change: StatePatch, metadata: Metadata, waiting: Waiters = {}): void {
    const { server, node } = this;
    const state = server.state.lastAcceptedState.clusterUUIDKnown ? change : { ...change, clusterUUIDKnown: true };
    const { outcome, index } = server.take({
      kind: "clientValue",
      node,
      ...(Object.keys(state).length > 0 ? { state } : {}),
    });
    if (outcome.type === "accepted" && outcome.sent?.kind === "publishRequest") {
      this.startPublication(outcome.sent, { ...metadata, clusterUUID: metadata.clusterUUID ?? index }, waiting);
    } else {
      this.waiting = waiting;
      server.becomeCandidate();
    }
  }
}
