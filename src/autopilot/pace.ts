import type { ScheduledEvent } from "./runtime/eventQueue";
import type { Simulation } from "./simulation";

/** How long things take on the screen at normal speed, in milliseconds. */
export const ON_SCREEN = { message: 600, electionTimer: 1_000, doublingOfRate: 200 } as const;

/** Simulated milliseconds for each one on the screen. */
const RATES = { idle: 1, chaos: 3, awaitingTimeout: 8 } as const;

/** Whether a timer is heading for a failure: an answer is late, or an earlier check has failed. */
export function isTimingOut({ now, settings }: Simulation, { label, scheduledAt }: ScheduledEvent): boolean {
  if (label?.kind !== "timer" || label.purpose === "election" || label.purpose === "discovery") return false;
  return (label.attempt ?? 1) > 1 || (label.purpose !== "nextCheck" && now - scheduledAt > 8 * settings.latency);
}

export const slowestRate = ({ settings }: Simulation): number => settings.latency / ON_SCREEN.message;

/** Slow while a message of the scenario travels, real time when all is well, fast while a timeout runs down. */
export function targetRate(simulation: Simulation): number {
  const { events, settings } = simulation;
  const slowest = slowestRate(simulation);
  let idle: number = settings.chaos ? RATES.chaos : RATES.idle;
  let election = Number.POSITIVE_INFINITY;
  for (const event of events.pending()) {
    const { label, at, scheduledAt } = event;
    if (label?.kind === "message") {
      if (typeof label.content !== "string") return slowest;
    } else if (label?.purpose === "election") {
      election = Math.min(election, (at - scheduledAt) / ON_SCREEN.electionTimer);
      idle = RATES.awaitingTimeout;
    } else if (isTimingOut(simulation, event)) {
      idle = RATES.awaitingTimeout;
    }
  }
  return Math.max(slowest, Math.min(idle, election));
}
