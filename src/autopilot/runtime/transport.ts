import type { Frame } from "../../engine/frame";
import { holdBack, isCut } from "../../engine/network";
import { envelopeId, senderOf } from "../../engine/traffic";
import { has, MAX_NODE_ID, type NodeId } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import type { Delivery, Step } from "../../scenario/scenario";
import type { Settings } from "../settings";
import {
  cancel,
  type EventQueue,
  GLOBAL_SCOPE,
  isPending,
  type MessageLabel,
  type ScheduledEvent,
  type Scope,
  type TimerLabel,
} from "./eventQueue";

/** A process at one end of a connection. */
export interface Endpoint {
  readonly node: NodeId;
  readonly isRunning: boolean;
  onDisconnect(peer: NodeId): void;
}

/** The clock, the random generator, the run so far, and each node's latest process. */
export interface Runtime<Process extends Endpoint> {
  readonly events: EventQueue;
  readonly random: Random;
  readonly settings: Settings;
  readonly frame: Frame;
  take(step: Step): Frame;
  server(id: NodeId): Process;
}

interface Packet<Process> {
  readonly from: Process;
  /** The process that it was sent to. A restart makes a new process, which does not receive it. */
  readonly to: Process;
  readonly content: MessageLabel["content"];
  readonly onArrival: (receiver: Process) => void;
  readonly onLoss?: () => void;
}

export interface RequestOptions<Process, Answer> {
  readonly scope: Scope;
  readonly content: "check" | "discovery";
  readonly timeout: number;
  readonly label?: TimerLabel;
  readonly answer: (peer: Process) => Answer;
  readonly onAnswer: (answer: Answer) => void;
  readonly onTimeout: () => void;
}

const linkOf = ({ from, to }: Pick<Packet<Endpoint>, "from" | "to">): number => from.node * (MAX_NODE_ID + 1) + to.node;

/** Connections as TCP has them: ordered, reset when a process dies, and silent across a cut until it heals. */
export class Transport<Process extends Endpoint> {
  /** The ids of the scenario's messages that are travelling or held. */
  private readonly inTransit = new Set<string>();
  private readonly lastArrival: number[] = [];
  private readonly held = new Map<Packet<Process> | string, Packet<Process>>();

  /** Tells the picture of each message, since many onArrival before the next animation frame. */
  onDispatch: ((arrival: ScheduledEvent) => void) | null = null;

  constructor(private readonly runtime: Runtime<Process>) {}

  send(
    from: Process,
    to: NodeId,
    content: MessageLabel["content"],
    onArrival: (receiver: Process) => void,
    onLoss?: () => void,
  ): void {
    if (typeof content !== "string") this.inTransit.add(envelopeId(content));
    this.dispatch({ from, to: this.runtime.server(to), content, onArrival, onLoss });
  }

  /** Returns the timeout. Cancelling it abandons the request. */
  request<Answer>(from: Process, to: NodeId, request: RequestOptions<Process, Answer>): ScheduledEvent {
    const timeout = this.runtime.events.schedule(request.scope, request.timeout, request.onTimeout, request.label);
    this.send(from, to, request.content, (peer) => {
      const answer = request.answer(peer);
      this.send(peer, from.node, request.content, () => {
        if (!isPending(timeout)) return;
        cancel(timeout);
        request.onAnswer(answer);
      });
    });
    return timeout;
  }

  isInTransit(id: string): boolean {
    return this.inTransit.has(id);
  }

  disconnect(dead: Process, from: NodeId): void {
    this.send(dead, from, "disconnect", (peer) => peer.onDisconnect(dead.node));
  }

  /**
   * For a message that the model broadcasts but that a real server would not send to this node. If the node is
   * unreachable, the message is dropped, or such messages would pile up during the fault. Otherwise it stays pending
   * until a newer one makes it obsolete.
   */
  discard(delivery: Delivery): void {
    const isUnreachable = holdBack(this.runtime.frame.network, senderOf(delivery), delivery.node) !== null;
    if (isUnreachable && !this.isInTransit(envelopeId(delivery))) this.drop(delivery);
  }

  /** Sends the held packets again whose link has healed or whose receiver is no longer frozen. */
  resendHeld(): void {
    for (const [key, packet] of this.held) {
      if (this.isHeldBack(packet)) continue;
      this.held.delete(key);
      this.dispatch(packet);
    }
  }

  private drop(delivery: Delivery): void {
    if (this.runtime.frame.traffic.inFlight.has(envelopeId(delivery))) this.runtime.take({ kind: "drop", delivery });
  }

  private isHeldBack({ from, to }: Packet<Process>): boolean {
    const { network } = this.runtime.frame;
    return isCut(network, from.node, to.node) || (to.isRunning && has(network.frozen, to.node));
  }

  private dispatch(packet: Packet<Process>): void {
    const { events, random, settings } = this.runtime;
    const { from, to, content } = packet;
    const link = linkOf(packet);
    const latency = from.node === to.node ? 1 : random.around(settings.latency);
    const arrival = Math.max(events.now + latency, this.lastArrival[link] ?? 0);
    this.lastArrival[link] = arrival;
    const label = { kind: "message", from: from.node, to: to.node, content } as const;
    const event = events.schedule(GLOBAL_SCOPE, arrival - events.now, () => this.deliver(packet), label);
    this.onDispatch?.(event);
  }

  private deliver(packet: Packet<Process>): void {
    const { from, to, content } = packet;
    if (this.isHeldBack(packet)) {
      // Heartbeats and polls repeat for as long as a fault lasts, so only the newest is kept.
      const repeats = content === "check" || content === "discovery";
      this.held.set(repeats ? `${content}${linkOf(packet)}` : packet, packet);
      return;
    }
    if (typeof content !== "string") this.inTransit.delete(envelopeId(content));
    const { random, settings } = this.runtime;
    const canBeLost = from.node !== to.node && content !== "reply" && content !== "disconnect";
    if (to.isRunning && !(canBeLost && random.percentChance(settings.lossPercent))) {
      packet.onArrival(to);
      return;
    }
    if (typeof content !== "string") this.drop(content);
    if (to.isRunning) packet.onLoss?.();
    else if (from.isRunning && from.node !== to.node) this.disconnect(to, from.node);
  }
}
