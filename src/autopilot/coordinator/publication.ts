import { maySuffice } from "../../analysis/quorums";
import { findEnvelope } from "../../engine/traffic";
import { sameKey } from "../../model/clusterState";
import { lastPublishedKey } from "../../model/coordinationState";
import type { Message, PublishRequest } from "../../model/messages";
import { difference, has, idsOf, NO_NODES, type NodeId, type NodeSet, only, union, withId } from "../../model/nodeSet";
import { isPublishQuorum } from "../../model/quorum";
import { sentAbout } from "../../model/sent";
import { deliveryOf, type MessageStep } from "../../model/steps";
import type { StepOf } from "../../scenario/scenario";
import type { Scope } from "../runtime/eventQueue";
import type { Acknowledgement, LocalServer } from "./interfaces";
import type { Metadata } from "./metadata";

export type PublicationFailure = StepOf<"failPublication">["cause"];

export interface PublicationListener {
  onApplied(target: NodeId, version: number): void;
  /** For an acknowledgement that comes after the publication has ended. */
  onLateVote(voter: NodeId, join: MessageStep | null): void;
  onCompletion(publication: Publication, failure: PublicationFailure | null): void;
}

/**
 * The two-phase commit of one state: publish it to every member, then commit it once a quorum has accepted. A member
 * that answers after the end still gets the commit.
 */
export class Publication implements Scope {
  readonly node: NodeId;
  /** Until every member has answered, the time is up, or the leader has stepped down. */
  isOpen = true;
  applied = NO_NODES;
  /** The votes that came with acknowledgements, by voter; null for an acknowledgement without one. */
  readonly attachedJoins = new Map<NodeId, MessageStep | null>();
  private acknowledged = NO_NODES;
  private failed = NO_NODES;
  private commit: Message | null = null;
  /** What the listener is yet to be told, should the leader not get its own commit. */
  private failure: PublicationFailure | null = null;
  private readonly endRequest = new Map<NodeId, () => void>();

  constructor(
    private readonly server: LocalServer,
    readonly request: PublishRequest,
    readonly metadata: Metadata,
    private readonly listener: PublicationListener,
  ) {
    this.node = server.node;
  }

  /** One that `isUnderWay` skips what the scenario has delivered, so that a publication begun by hand can be finished. */
  start(faulty: NodeSet, isUnderWay: boolean): void {
    const { server, node } = this;
    const { environment } = server;
    const { events, frame, params, settings, transport } = environment;
    const commits = isUnderWay ? sentAbout(frame.cluster.sent, this.request.state).applyCommit : [];
    this.commit = commits.find(({ from }) => from === node) ?? null;
    this.failed = faulty;
    const targets = this.isQuorumImpossible() ? NO_NODES : this.active;
    for (const target of idsOf(params.nodes)) {
      if (!has(targets, target)) {
        transport.discard(this.deliveryTo(target, this.request));
        continue;
      }
      this.endRequest.set(
        target,
        server.connections.open(environment.server(target), () => this.onFailure(target)),
      );
      if (isUnderWay) this.continueWith(target);
      else this.sendRequest(target);
    }
    const label = { kind: "timer", purpose: "publishTimeout" } as const;
    events.schedule(
      this,
      settings["cluster.publish.timeout"],
      () => server.synchronized(() => this.end("timeout")),
      label,
    );
    events.schedule(this, settings["cluster.publish.info_timeout"], () =>
      server.take({ kind: "slowPublication", node, nodes: idsOf(this.active) }),
    );
    this.onPossibleCompletion();
  }

  end(failure: PublicationFailure): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.failure = failure;
    const isAbandoned = !this.commit || !this.server.isRunning;
    if (isAbandoned) {
      this.failed = union(this.failed, this.active);
      for (const endRequest of this.endRequest.values()) endRequest();
    }
    for (const target of idsOf(difference(this.server.environment.params.nodes, this.active)))
      this.discardCommit(target);
    this.onPossibleCompletion();
  }

  /** The targets that have neither applied the state nor failed. */
  private get active(): NodeSet {
    return difference(this.metadata.members, union(this.applied, this.failed));
  }

  private deliveryTo(target: NodeId, message: Message): MessageStep {
    return deliveryOf(this.server.environment.frame.cluster.sent, target, message);
  }

  private discardCommit(target: NodeId): void {
    if (this.commit) this.server.environment.transport.discard(this.deliveryTo(target, this.commit));
  }

  private continueWith(target: NodeId): void {
    const { server, node, commit } = this;
    const { term, version } = this.request.state;
    const response = { kind: "respond", node, from: target, term, version } as const;
    const statusOf = (delivery: MessageStep): string | undefined =>
      findEnvelope(server.environment.frame.traffic, delivery)?.status;
    if (statusOf(this.deliveryTo(target, this.request)) === "inFlight") {
      this.sendRequest(target);
    } else if (commit && statusOf(this.deliveryTo(target, commit)) === "handled") {
      this.onApplied(target);
    } else if (statusOf(response) === "inFlight") {
      server.environment.server(target).sendPublishResponse(response, (ack) => this.onAnswer(target, ack));
    } else if (statusOf(response) === "handled") {
      this.acknowledged = withId(this.acknowledged, target);
      this.sendCommit(target);
    } else {
      this.failed = withId(this.failed, target);
    }
  }

  private sendRequest(target: NodeId): void {
    const publish = this.deliveryTo(target, this.request);
    this.server.environment.transport.send(this.server, target, publish, (peer) =>
      peer.handlePublishRequest(publish, this.metadata, (ack) => this.onAnswer(target, ack)),
    );
  }

  private onAnswer(target: NodeId, ack: Acknowledgement | null): void {
    this.server.synchronized(() => {
      if (!has(this.active, target)) return;
      if (ack) this.onAcknowledged(target, ack);
      else this.onFailure(target);
    });
  }

  private onAcknowledged(target: NodeId, { response, join }: Acknowledgement): void {
    const { state } = this.server;
    const isLatest = state.electionWon && sameKey(lastPublishedKey(state), this.request.state);
    const outcome = this.isOpen || isLatest ? this.server.take(response).outcome : null;
    if (outcome && outcome.type !== "accepted") {
      this.onFailure(target);
      return;
    }
    this.acknowledged = withId(this.acknowledged, target);
    const recipients = this.commit ? only(target) : difference(this.acknowledged, this.failed);
    this.commit ??= outcome?.sent ?? null;
    for (const recipient of idsOf(recipients)) this.sendCommit(recipient);
    if (this.isOpen || this.failure) this.attachedJoins.set(target, join);
    else this.listener.onLateVote(target, join);
    this.onPossibleCompletion();
  }

  private sendCommit(target: NodeId): void {
    if (!this.commit) return;
    const { server, node } = this;
    const { transport } = server.environment;
    const commit = this.deliveryTo(target, this.commit);
    const onAnswer = (isApplied: boolean): void => {
      if (!has(this.active, target) || !server.isRunning) return;
      if (isApplied) this.onApplied(target);
      else this.onFailure(target);
      this.onPossibleCompletion();
    };
    transport.send(server, target, commit, (peer) =>
      peer.handleApplyCommit(commit, (isApplied) =>
        transport.send(peer, node, "reply", () => server.synchronized(() => onAnswer(isApplied))),
      ),
    );
  }

  private onApplied(target: NodeId): void {
    this.endRequest.get(target)?.();
    this.applied = withId(this.applied, target);
    this.listener.onApplied(target, this.request.state.version);
  }

  private onFailure(target: NodeId): void {
    if (!has(this.active, target)) return;
    this.endRequest.get(target)?.();
    this.failed = withId(this.failed, target);
    if (!this.isOpen) this.discardCommit(target);
    this.onPossibleCompletion();
  }

  private isQuorumImpossible(): boolean {
    const {
      environment: { params },
      state,
    } = this.server;
    return (
      !this.commit &&
      !maySuffice(params, "publishQuorum", this.active, (votes) => isPublishQuorum(params, state, votes))
    );
  }

  /** It succeeded if the leader itself has the commit, whoever else is missing. */
  private onPossibleCompletion(): void {
    const { failure, node } = this;
    if (this.isOpen) {
      if (this.active === NO_NODES || this.isQuorumImpossible()) this.end("noQuorum");
    } else if (failure && !has(this.active, node) && this.server.isRunning) {
      this.failure = null;
      this.listener.onCompletion(this, has(this.applied, node) ? null : failure);
    }
  }
}
