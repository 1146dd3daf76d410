import { has, MAX_NODE_ID, type NodeId } from "../../model/nodeSet";
import { flightId, senderOf } from "../../scenario/run/flights";
import { holdBack, isCut } from "../../scenario/run/network";
import type { Delivery } from "../../scenario/scenario";
import type { Server } from "../coordinator/server";
import type { Simulation } from "../simulation";
import { ALWAYS, type Appointment, cancel, isPending, type MessageLabel, type Scope, type TimerLabel } from "./agenda";

interface Parcel {
  readonly from: Server;
  /** The process that it was sent to. A restarted node is another one. */
  readonly to: Server;
  readonly content: MessageLabel["content"];
  readonly arrive: (receiver: Server) => void;
  readonly onLoss?: () => void;
}

export interface Request<Answer> {
  readonly scope: Scope;
  readonly content: "check" | "discovery";
  readonly timeout: number;
  readonly label?: TimerLabel;
  readonly answer: (peer: Server) => Answer;
  readonly onAnswer: (answer: Answer) => void;
  readonly onTimeout: () => void;
}

const linkOf = ({ from, to }: Parcel): number => from.node * (MAX_NODE_ID + 1) + to.node;

/** Connections as TCP has them: ordered, reset when a process dies, and silent across a cut until it heals. */
export class Transport {
  /** The ids of the scenario's messages that are travelling or held. */
  private readonly carried = new Set<string>();
  private readonly lastArrival: number[] = [];
  private readonly held = new Map<Parcel | string, Parcel>();

  /** Lets the picture show traffic that is over within one of its frames. */
  onDispatch: ((arrival: Appointment) => void) | null = null;

  constructor(private readonly simulation: Simulation) {}

  send(from: Server, to: NodeId, content: Parcel["content"], arrive: Parcel["arrive"], onLoss?: () => void): void {
    if (typeof content !== "string") this.carried.add(flightId(content));
    this.dispatch({ from, to: this.simulation.server(to), content, arrive, onLoss });
  }

  /** Returns the timeout. Cancelling it abandons the request. */
  request<Answer>(from: Server, to: NodeId, request: Request<Answer>): Appointment {
    const timeout = this.simulation.agenda.after(request.scope, request.timeout, request.onTimeout, request.label);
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

  carries(id: string): boolean {
    return this.carried.has(id);
  }

  disconnect(dead: Server, from: NodeId): void {
    this.send(dead, from, "disconnect", (peer) => peer.onDisconnect(dead.node));
  }

  /**
   * The model addresses some messages to every node, also where a server sends none. Those to a node out of reach would
   * pile up for as long as the fault lasts, so they are dropped; any other is soon overtaken, and folded away.
   */
  discard(delivery: Delivery): void {
    const isOutOfReach = holdBack(this.simulation.frame.network, senderOf(delivery), delivery.node) !== null;
    if (isOutOfReach && !this.carries(flightId(delivery))) this.drop(delivery);
  }

  /** Sends on whatever a cut or a frozen receiver no longer holds back. */
  release(): void {
    for (const [key, parcel] of this.held) {
      if (this.isHeldBack(parcel)) continue;
      this.held.delete(key);
      this.dispatch(parcel);
    }
  }

  private drop(delivery: Delivery): void {
    if (this.simulation.frame.flights.flying.has(flightId(delivery))) this.simulation.take({ kind: "drop", delivery });
  }

  private isHeldBack({ from, to }: Parcel): boolean {
    const { network } = this.simulation.frame;
    return isCut(network, from.node, to.node) || (to.isOpen && has(network.frozen, to.node));
  }

  private dispatch(parcel: Parcel): void {
    const { agenda, random, settings } = this.simulation;
    const { from, to, content } = parcel;
    const link = linkOf(parcel);
    const latency = from.node === to.node ? 1 : random.around(settings.latency);
    const arrival = Math.max(agenda.now + latency, this.lastArrival[link] ?? 0);
    this.lastArrival[link] = arrival;
    const label = { kind: "message", from: from.node, to: to.node, content } as const;
    const appointment = agenda.after(ALWAYS, arrival - agenda.now, () => this.deliver(parcel), label);
    this.onDispatch?.(appointment);
  }

  private deliver(parcel: Parcel): void {
    const { from, to, content } = parcel;
    if (this.isHeldBack(parcel)) {
      // Heartbeats and polls repeat for as long as a fault lasts, so only the newest is kept.
      const repeats = content === "check" || content === "discovery";
      this.held.set(repeats ? `${content}${linkOf(parcel)}` : parcel, parcel);
      return;
    }
    if (typeof content !== "string") this.carried.delete(flightId(content));
    const { random, settings } = this.simulation;
    const canBeLost = from.node !== to.node && content !== "reply" && content !== "disconnect";
    if (to.isOpen && !(canBeLost && random.percentChance(settings.lossPercent))) {
      parcel.arrive(to);
      return;
    }
    if (typeof content !== "string") this.drop(content);
    if (to.isOpen) parcel.onLoss?.();
    else if (from.isOpen && from.node !== to.node) this.disconnect(to, from.node);
  }
}
