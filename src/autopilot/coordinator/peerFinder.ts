import { has, idsOf, type NodeId, type NodeSet, only, withId, withoutId } from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import { type Appointment, cancel, isPending, type Scope } from "../engine/agenda";
import type { Server } from "./server";

/** A candidate's search for the other eligible nodes, and for a leader among them. */
export class PeerFinder {
  /** Includes the node itself. */
  discovered: NodeSet;
  /** A peer that named itself leader when last asked. */
  leader: NodeId | null = null;
  private readonly requests = new Map<NodeId, Appointment>();

  constructor(
    private readonly server: Server,
    private readonly scope: Scope,
    private readonly onUpdate: () => void,
  ) {
    this.discovered = only(server.node);
    server.simulation.agenda.after(scope, 1, () => this.poll());
  }

  /** Being asked by an unknown peer is a reason to ask back at once. */
  onAskedBy(peer: NodeId): void {
    if (!has(this.discovered, peer) && isEligible(this.server.simulation.params, peer)) this.ask(peer);
  }

  forget(peer: NodeId): void {
    cancel(this.requests.get(peer));
    if (this.leader === peer) this.leader = null;
    if (!has(this.discovered, peer)) return;
    this.discovered = withoutId(this.discovered, peer);
    this.onUpdate();
  }

  private poll(): void {
    const { agenda, params, settings } = this.server.simulation;
    for (const peer of idsOf(withoutId(params.eligible, this.server.node))) this.ask(peer);
    const label = { kind: "timer", purpose: "discovery" } as const;
    agenda.after(this.scope, settings["discovery.find_peers_interval"], () => this.poll(), label);
    this.onUpdate();
  }

  private ask(peer: NodeId): void {
    const earlier = this.requests.get(peer);
    if (earlier && isPending(earlier)) return;
    const { server } = this;
    const { transport, settings } = server.simulation;
    const request = transport.request(server, peer, {
      scope: this.scope,
      content: "discovery",
      timeout: settings["discovery.request_peers_timeout"],
      answer: (asked) => asked.handlePeersRequest(server.node),
      onAnswer: (leadingTerm) => this.onFound(peer, leadingTerm),
      onTimeout: () => this.forget(peer),
    });
    this.requests.set(peer, request);
  }

  private onFound(peer: NodeId, leadingTerm: number | null): void {
    this.discovered = withId(this.discovered, peer);
    if (this.leader === peer) this.leader = null;
    this.onUpdate();
    if (leadingTerm === null) return;
    this.leader = peer;
    this.server.onActiveLeaderFound(peer, leadingTerm);
  }
}
