import TinyQueue from "tinyqueue";
import { has, type NodeId, type NodeSet } from "../../model/nodeSet";
import type { Delivery } from "../../scenario/scenario";

/** What a timer belongs to. Closing it cancels its timers; freezing its node holds them. */
export interface Scope {
  readonly node: NodeId | null;
  readonly isOpen: boolean;
}

export const ALWAYS: Scope = { node: null, isOpen: true };

export interface TimerLabel {
  readonly kind: "timer";
  readonly purpose: "discovery" | "election" | "nextCheck" | "checkTimeout" | "publishTimeout";
  /** Which attempt this is, from 1. */
  readonly attempt?: number;
  /** How many failed checks in a row make a fault. */
  readonly attempts?: number;
  /** The node being checked. */
  readonly peer?: NodeId;
}

export interface MessageLabel {
  readonly kind: "message";
  readonly from: NodeId;
  readonly to: NodeId;
  /** A message of the scenario, or traffic that stays out of it. */
  readonly content: Delivery | "check" | "discovery" | "joinRequest" | "reply" | "disconnect";
}

export interface Appointment {
  readonly setAt: number;
  readonly at: number;
  /** Breaks ties, and names the appointment. */
  readonly serial: number;
  readonly scope: Scope;
  /** How the picture shows it, if at all. */
  readonly label: TimerLabel | MessageLabel | null;
  action: (() => void) | null;
}

export const isPending = ({ action, scope }: Appointment): boolean => action !== null && scope.isOpen;

export function cancel(appointment: Appointment | null | undefined): void {
  if (appointment) appointment.action = null;
}

/** The clock, and everything that is due to happen. */
export class Agenda {
  private readonly queue = new TinyQueue<Appointment>([], (a, b) => a.at - b.at || a.serial - b.serial);
  private overdue: Appointment[] = [];
  /** How many appointments were ever made: a measure of work done. */
  serial = 0;

  constructor(public now: number) {}

  after(scope: Scope, delay: number, action: () => void, label: Appointment["label"] = null): Appointment {
    const appointment = { setAt: this.now, at: this.now + delay, serial: this.serial++, scope, label, action };
    this.queue.push(appointment);
    return appointment;
  }

  /** Infinity when nothing is left to happen. */
  nextTime(): number {
    for (let next = this.queue.peek(); next; next = this.queue.peek()) {
      if (isPending(next)) return Math.max(next.at, this.now + 1);
      this.queue.pop();
    }
    return Number.POSITIVE_INFINITY;
  }

  /** Moves to `time` and does all that is due, so that nobody ever sees half a millisecond. */
  runAt(time: number, frozen: () => NodeSet): void {
    this.now = time;
    for (let next = this.queue.peek(); next && next.at <= time; next = this.queue.peek()) {
      this.queue.pop();
      const { action, scope } = next;
      if (!action || !scope.isOpen) continue;
      if (scope.node !== null && has(frozen(), scope.node)) {
        this.overdue.push(next);
      } else {
        next.action = null;
        action();
      }
    }
  }

  /** A node that wakes finds that its timers ran out while it slept. */
  retryOverdue(): void {
    for (const appointment of this.overdue) this.queue.push(appointment);
    this.overdue = [];
  }

  pending(): Appointment[] {
    return this.queue.data.filter(isPending);
  }
}
