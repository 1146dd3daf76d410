import type { Frame } from "../../engine/frame";
import { knownLeader, modeOf } from "../../engine/modes";
import { collectorOf } from "../../engine/preVoting/collector";
import { type Envelope, envelopeId } from "../../engine/traffic";
import { nodeOf } from "../../model/cluster";
import type { CoordinationState } from "../../model/coordinationState";
import { has, type NodeId, type NodeSet, only } from "../../model/nodeSet";
import { startElectionTerm } from "../../model/preVote";
import { joinsOfTerm } from "../../model/sent";
import { deliveryOf, type MessageStep } from "../../model/steps";
import type { Delivery, Step, StepOf } from "../../scenario/scenario";
import { CandidateRole } from "./candidateRole";
import { FollowerRole } from "./followerRole";
import type { Environment, LocalServer, RemoteServer } from "./interfaces";
import { LeaderRole } from "./leaderRole";
import type { Metadata } from "./metadata";

/** One process, from its start until it is killed: the message handlers of `Coordinator` and `JoinHelper`. */
export class Server implements LocalServer {
  isRunning = false;
  /** The timers and queues of the mode that the frame gives this node; null while the process is not running. */
  role: CandidateRole | FollowerRole | LeaderRole | null = null;
  /** The unanswered join requests, each with its receiver. */
  private readonly pendingJoins = new Map<string, NodeId>();

  constructor(
    readonly environment: Environment,
    readonly node: NodeId,
    public metadata: Metadata,
  ) {}

  get state(): CoordinationState {
    return nodeOf(this.environment.frame.cluster, this.node);
  }

  get maxTermSeen(): number {
    return collectorOf(this.environment.frame.collectors, this.node).maxTermSeen;
  }

  get electionTerm(): number {
    return startElectionTerm(this.state.currentTerm, this.maxTermSeen);
  }

  private get leader(): NodeId | null {
    return knownLeader(modeOf(this.environment.frame.modes, this.node));
  }

  /** The vote cast in the current term, unless the node has restarted since. */
  private get lastJoin(): MessageStep | null {
    const { currentTerm, startedJoinSinceLastReboot } = this.state;
    const { sent } = this.environment.frame.cluster;
    const join = joinsOfTerm(sent, currentTerm).findLast(({ from }) => from === this.node);
    return join && startedJoinSinceLastReboot ? deliveryOf(sent, join.to, join) : null;
  }

  boot(): void {
    this.isRunning = true;
    this.enterMode();
  }

  kill(): void {
    this.isRunning = false;
    this.role?.close();
    this.role = null;
  }

  take(step: Step): Frame {
    const { leader } = this;
    const frame = this.environment.take(step);
    if (this.leader !== leader) this.enterMode();
    return frame;
  }

  becomeCandidate(): void {
    if (this.leader !== null) this.take({ kind: "becomeCandidate", node: this.node });
  }

  reply(to: NodeId, onArrival: () => void): void {
    this.environment.transport.send(this, to, "reply", onArrival);
  }

  sendAll(messages: readonly Envelope[], recipients: NodeSet): void {
    const { transport } = this.environment;
    for (const { delivery } of messages) {
      if (has(recipients, delivery.node)) this.send(delivery);
      else transport.discard(delivery);
    }
  }

  send(delivery: Delivery): void {
    if (delivery.kind === "join") this.sendJoinRequest(delivery.node, delivery.term - 1, delivery);
    else if (delivery.kind === "respond") this.sendPublishResponse(delivery);
    else
      this.environment.transport.send(this, delivery.node, delivery, (peer) => peer.receive(delivery, this.metadata));
  }

  onDisconnect(peer: NodeId): void {
    for (const [request, receiver] of this.pendingJoins) if (receiver === peer) this.pendingJoins.delete(request);
    this.role?.onDisconnect(peer);
  }

  handlePeersRequest(from: NodeId): number | null {
    if (this.role?.name === "candidate") this.role.peerFinder.onAskedBy(from);
    return this.role?.name === "leader" ? this.state.currentTerm : null;
  }

  onActiveLeaderFound(leader: NodeId, term: number): void {
    this.ensureTermAtLeast(leader, term);
    this.sendJoinRequest(leader, this.state.currentTerm, this.joinFor(leader, term));
  }

  handleLeaderCheck(follower: NodeId): boolean {
    return this.role?.name === "leader" && this.role.acceptsCheckFrom(follower);
  }

  handleFollowerCheck(leader: NodeId, term: number): boolean {
    this.ensureTermAtLeast(leader, term);
    if (this.state.currentTerm !== term) return false;
    if (this.role?.name === "follower") return true;
    if (this.state.lastAcceptedState.term >= term) return this.pendingJoins.size > 0;
    if (this.role?.name === "candidate") this.take({ kind: "becomeFollower", node: this.node, leader });
    return true;
  }

  handleStartJoin(step: StepOf<"startJoin">): void {
    const minimumTerm = this.state.currentTerm;
    if (this.joinLeaderInTerm(step)) this.sendJoinRequest(step.candidate, minimumTerm, this.lastJoin);
  }

  ensureTermAtLeast(candidate: NodeId, term: number): boolean {
    return (
      term > this.state.currentTerm && this.joinLeaderInTerm({ kind: "startJoin", node: this.node, candidate, term })
    );
  }

  updateMaxTermSeen(term: number): void {
    if (term >= this.electionTerm) this.take({ kind: "seeTerm", node: this.node, term });
    if (this.role?.name === "leader") this.role.bumpTermIfBehind();
  }

  handleJoin(join: MessageStep): boolean {
    const ownVote = this.ensureTermAtLeast(this.node, join.term) && this.lastJoin;
    if (ownVote) this.take(ownVote);
    // Every publish response repeats its sender's vote. Only the first copy becomes a step.
    const isRepeat = this.environment.frame.traffic.settled.get(envelopeId(join))?.status === "handled";
    return isRepeat || this.take(join).outcome.type === "accepted";
  }

  handlePublishRequest(publish: MessageStep, metadata: Metadata): boolean {
    const isOwn = publish.from === this.node;
    if ((isOwn && this.role?.name !== "leader") || this.isBoundToOtherCluster(metadata)) return false;
    this.ensureTermAtLeast(publish.from, publish.term);
    const { outcome, cluster } = this.take(publish);
    if (outcome.type !== "accepted" || !outcome.sent) return false;
    this.metadata = metadata;
    this.sendPublishResponse(deliveryOf(cluster.sent, publish.from, outcome.sent));
    return true;
  }

  sendPublishResponse(response: MessageStep): void {
    const join = this.joinFor(response.node, response.term);
    this.environment.transport.send(this, response.node, response, (peer) =>
      peer.handlePublishResponse(response, join),
    );
  }

  handlePublishResponse(response: MessageStep, join: MessageStep | null): void {
    const { role } = this;
    if (role?.name === "leader" && role.publication?.awaits(response)) role.publication.onResponse(response, join);
  }

  handleApplyCommit(commit: MessageStep): boolean {
    if (this.take(commit).outcome.type !== "accepted") return false;
    if (commit.from !== this.node && this.role?.name === "candidate") this.role.closePreVotingAndScheduler();
    return true;
  }

  handleJoinRequest(joiner: RemoteServer, minimumTerm: number, join: MessageStep | null, answer: () => void): void {
    if (
      this.role?.name === "leader" &&
      this.metadata.clusterUUID !== null &&
      joiner.isBoundToOtherCluster(this.metadata)
    ) {
      answer();
      return;
    }
    this.updateMaxTermSeen(minimumTerm);
    const isValid = !join || this.handleJoin(join) || this.state.electionWon;
    const { role } = this;
    if (!isValid || !role || role.name === "follower") {
      answer();
      return;
    }
    // A candidate holds one request from each node.
    const earlier = role.joinRequests.findIndex(({ from }) => from === joiner.node);
    if (earlier >= 0) role.joinRequests.splice(earlier, 1)[0]?.answer();
    role.joinRequests.push({ from: joiner.node, answer });
    if (role.name === "leader") role.schedulePublication();
  }

  receive(delivery: Exclude<Delivery, { kind: "join" | "respond" }>, metadata: Metadata): void {
    if (delivery.kind === "startJoin") this.handleStartJoin(delivery);
    else if (delivery.kind === "publish") this.handlePublishRequest(delivery, metadata);
    else if (delivery.kind === "commit") this.handleApplyCommit(delivery);
    else {
      // A pre-vote request sends its response; the response that completes a quorum sends the vote requests.
      const { sentEnvelopes } = this.take(delivery);
      const peers = this.role?.name === "candidate" ? this.role.peerFinder.discovered : only(this.node);
      this.sendAll(sentEnvelopes, delivery.kind === "preVoteRequest" ? only(delivery.from) : peers);
      if (this.role?.name === "leader") this.role.bumpTermIfBehind();
    }
  }

  isBoundToOtherCluster({ clusterUUID }: Metadata): boolean {
    return this.state.lastAcceptedState.clusterUUIDCommitted && clusterUUID !== this.metadata.clusterUUID;
  }

  private enterMode(): void {
    const { leader, role } = this;
    role?.close();
    const joinRequests = role && role.name !== "follower" ? role.joinRequests : [];
    if (leader === this.node) {
      this.role = new LeaderRole(this, joinRequests);
      return;
    }
    for (const request of joinRequests) request.answer();
    this.role = leader === null ? new CandidateRole(this) : new FollowerRole(this, leader);
  }

  private joinFor(candidate: NodeId, term: number): MessageStep | null {
    const join = this.lastJoin;
    return join?.node === candidate && join.term === term ? join : null;
  }

  private joinLeaderInTerm(step: StepOf<"startJoin">): boolean {
    return this.take(step).outcome.type === "accepted";
  }

  private sendJoinRequest(to: NodeId, minimumTerm: number, join: MessageStep | null): void {
    const request = `${to} ${minimumTerm} ${join?.term}`;
    if (this.pendingJoins.has(request)) return;
    this.pendingJoins.set(request, to);
    const settle = (): void => void this.pendingJoins.delete(request);
    const onArrival = (peer: RemoteServer): void =>
      peer.handleJoinRequest(this, minimumTerm, join, () => peer.reply(this.node, settle));
    // Join requests have no timeout, so a sender that never learned of a loss would wait for ever.
    this.environment.transport.send(this, to, join ?? "joinRequest", onArrival, settle);
  }
}
