import { maySuffice } from "../../analysis/quorums";
import { findEnvelope } from "../../engine/traffic";
import { sameKey } from "../../model/clusterState";
import type { Message, PublishRequest } from "../../model/messages";
import { difference, has, idsOf, NO_NODES, type NodeId, type NodeSet, only, union, withId } from "../../model/nodeSet";
import { isPublishQuorum } from "../../model/quorum";
import { sentAbout } from "../../model/sent";
import { deliveryOf, type MessageStep } from "../../model/steps";
import type { StepOf } from "../../scenario/scenario";
import type { Scope } from "../runtime/eventQueue";
import type { LocalServer } from "./interfaces";
import type { Metadata } from "./metadata";

export type PublicationFailure = StepOf<"failPublication">["cause"];

export interface PublicationListener {
  onApplied(target: NodeId, version: number): void;
  onCompletion(publication: Publication, failure: PublicationFailure | null): void;
}

/** The two-phase commit of one state: publish it to every member, then commit it once a quorum has accepted. */
export class Publication implements Scope {
  readonly node: NodeId;
  isOpen = true;
  applied = NO_NODES;
  /** The votes that came with acknowledgements, by voter; null for an acknowledgement without one. */
  readonly attachedJoins = new Map<NodeId, MessageStep | null>();
  private acknowledged = NO_NODES;
  private failed = NO_NODES;
  private commit: Message | null = null;

  constructor(
    private readonly server: LocalServer,
    readonly request: PublishRequest,
    readonly metadata: Metadata,
    private readonly listener: PublicationListener,
  ) {
    this.node = server.node;
  }

  get isCommitted(): boolean {
    return this.commit !== null;
  }

  /** Skips what the scenario has already delivered, so that a publication begun by hand can be finished. */
  start(faulty: NodeSet): void {
    const { events, frame, params, settings, transport } = this.server.environment;
    const { applyCommit } = sentAbout(frame.cluster.sent, this.request.state);
    this.commit = applyCommit.find(({ from }) => from === this.node) ?? null;
    this.failed = faulty;
    const isQuorumImpossible = this.isQuorumImpossible();
    for (const target of idsOf(params.nodes)) {
      if (!isQuorumImpossible && has(this.active, target)) this.continueWith(target);
      else transport.discard(this.deliveryTo(target, this.request));
    }
    const label = { kind: "timer", purpose: "publishTimeout" } as const;
    events.schedule(this, settings["cluster.publish.timeout"], () => this.complete("timeout"), label);
    events.schedule(this, settings["cluster.publish.info_timeout"], () =>
      this.server.take({ kind: "slowPublication", node: this.node, nodes: idsOf(this.active) }),
    );
    this.onPossibleCompletion();
  }

  close(): void {
    this.isOpen = false;
    const { params, transport } = this.server.environment;
    const { commit } = this;
    if (commit) for (const target of idsOf(params.nodes)) transport.discard(this.deliveryTo(target, commit));
  }

  awaits(response: MessageStep): boolean {
    return "version" in response && sameKey(response, this.request.state) && has(this.active, response.from);
  }

  onResponse(response: MessageStep, join: MessageStep | null): void {
    const { outcome } = this.server.take(response);
    if (outcome.type !== "accepted") {
      this.onFailure(response.from);
      return;
    }
    this.attachedJoins.set(response.from, join);
    this.acknowledged = withId(this.acknowledged, response.from);
    const recipients = this.commit ? only(response.from) : difference(this.acknowledged, this.failed);
    this.commit ??= outcome.sent;
    for (const target of idsOf(recipients)) this.sendCommit(target);
    this.onPossibleCompletion();
  }

  onFailure(target: NodeId): void {
    if (!this.isOpen || !has(this.active, target)) return;
    this.failed = withId(this.failed, target);
    this.onPossibleCompletion();
  }

  /** The targets that have neither applied the state nor failed. */
  private get active(): NodeSet {
    return difference(this.metadata.members, union(this.applied, this.failed));
  }

  private deliveryTo(target: NodeId, message: Message): MessageStep {
    return deliveryOf(this.server.environment.frame.cluster.sent, target, message);
  }

  private continueWith(target: NodeId): void {
    const { server, node, commit } = this;
    const { frame, transport } = server.environment;
    const { term, version } = this.request.state;
    const publish = this.deliveryTo(target, this.request);
    const response = { kind: "respond", node, from: target, term, version } as const;
    const statusOf = (delivery: MessageStep): string | undefined => findEnvelope(frame.traffic, delivery)?.status;
    if (statusOf(publish) === "inFlight") {
      transport.send(server, target, publish, (peer) => {
        if (!peer.handlePublishRequest(publish, this.metadata)) peer.reply(node, () => this.onFailure(target));
      });
    } else if (commit && statusOf(this.deliveryTo(target, commit)) === "handled") {
      this.onApplied(target);
    } else if (statusOf(response) === "inFlight") {
      server.environment.server(target).sendPublishResponse(response);
    } else if (statusOf(response) === "handled") {
      this.acknowledged = withId(this.acknowledged, target);
      this.sendCommit(target);
    } else {
      this.failed = withId(this.failed, target);
    }
  }

  private sendCommit(target: NodeId): void {
    if (!this.commit) return;
    const commit = this.deliveryTo(target, this.commit);
    this.server.environment.transport.send(this.server, target, commit, (peer) => {
      const isApplied = peer.handleApplyCommit(commit);
      peer.reply(this.node, () => {
        if (isApplied) this.onApplied(target);
        else this.onFailure(target);
        this.onPossibleCompletion();
      });
    });
  }

  private onApplied(target: NodeId): void {
    this.applied = withId(this.applied, target);
    this.listener.onApplied(target, this.request.state.version);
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

  private onPossibleCompletion(): void {
    if (this.isOpen && (this.active === NO_NODES || this.isQuorumImpossible())) this.complete("noQuorum");
  }

  /** It succeeded if the leader itself has the commit, whoever else is missing. */
  private complete(otherwise: PublicationFailure): void {
    this.close();
    this.listener.onCompletion(this, has(this.applied, this.node) ? null : otherwise);
  }
}
