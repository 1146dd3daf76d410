import { has, idsOf, type NodeId, type NodeSet, only, withId, withoutId } from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import { cancel, isPending, type ScheduledEvent, type Scope } from "../runtime/eventQueue";
import type { LocalServer } from "./interfaces";

/** A candidate's search for the other eligible nodes, and for a leader among them. */
export class PeerFinder {
  /** Includes the node itself. */
  discovered: NodeSet;
  /** A peer that named itself leader when last asked. */
  leader: NodeId | null = null;
  private readonly requests = new Map<NodeId, ScheduledEvent>();

  constructor(
    private readonly server: LocalServer,
    private readonly scope: Scope,
    private readonly onUpdate: () => void,
  ) {
    this.discovered = only(server.node);
    server.environment.events.schedule(scope, 1, () => this.poll());
  }

  /** A request from an undiscovered peer makes the node ask that peer at once, ahead of the next poll. */
  onAskedBy(peer: NodeId): void {
    if (!has(this.discovered, peer) && isEligible(this.server.environment.params, peer)) this.ask(peer);
  }

  forget(peer: NodeId): void {
    cancel(this.requests.get(peer));
    if (this.leader === peer) this.leader = null;
    if (!has(this.discovered, peer)) return;
    this.discovered = withoutId(this.discovered, peer);
    this.onUpdate();
  }

  private poll(): void {
    const { events, params, settings } = this.server.environment;
    for (const peer of idsOf(withoutId(params.eligible, this.server.node))) this.ask(peer);
    const label = { kind: "timer", purpose: "discovery" } as const;
    events.schedule(this.scope, settings["discovery.find_peers_interval"], () => this.poll(), label);
    this.onUpdate();
  }

  private ask(peer: NodeId): void {
    const earlier = this.requests.get(peer);
    if (earlier && isPending(earlier)) return;
    const { server } = this;
    const { transport, settings } = server.environment;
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
