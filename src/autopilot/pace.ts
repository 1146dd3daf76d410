import type { Appointment } from "./engine/agenda";
import type { Simulation } from "./simulation";

/** How long things take on the screen at normal speed, in milliseconds. */
export const ON_SCREEN = { message: 600, electionTimer: 1_000, doublingOfRate: 200 } as const;

/** Simulated milliseconds for each one on the screen. */
const RATES = { calm: 1, expectingTrouble: 3, waitingOut: 8 } as const;

/** An answer is late, or a check has already failed: the timer now matters. */
export function isCountingDown({ now, settings }: Simulation, { label, setAt }: Appointment): boolean {
  if (label?.kind !== "timer" || label.purpose === "election" || label.purpose === "discovery") return false;
  return (label.attempt ?? 1) > 1 || (label.purpose !== "nextCheck" && now - setAt > 8 * settings.latency);
}

export const slowestRate = ({ settings }: Simulation): number => settings.latency / ON_SCREEN.message;

/** Slow while a message of the scenario travels, real time when all is well, fast while a timeout runs down. */
export function targetRate(simulation: Simulation): number {
  const { agenda, settings } = simulation;
  const slowest = slowestRate(simulation);
  let idle: number = settings.chaos ? RATES.expectingTrouble : RATES.calm;
  let election = Number.POSITIVE_INFINITY;
  for (const appointment of agenda.pending()) {
    const { label, at, setAt } = appointment;
    if (label?.kind === "message") {
      if (typeof label.content !== "string") return slowest;
    } else if (label?.purpose === "election") {
      election = Math.min(election, (at - setAt) / ON_SCREEN.electionTimer);
      idle = RATES.waitingOut;
    } else if (isCountingDown(simulation, appointment)) {
      idle = RATES.waitingOut;
    }
  }
  return Math.max(slowest, Math.min(idle, election));
}
