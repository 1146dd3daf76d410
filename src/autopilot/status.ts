import { has, idsOf, type NodeId } from "../model/nodeSet";
import type { StepOf } from "../scenario/scenario";
import type { Appointment, TimerLabel } from "./engine/agenda";
import { isCountingDown } from "./pace";
import type { Session } from "./session";

export interface ShownTimer extends TimerLabel {
  /** From 1 down to 0. */
  readonly shareLeft: number;
  readonly millisecondsLeft: number;
  /** A failure is drawing near. */
  readonly isCountingDown: boolean;
}

/** What a running node is doing that its card does not show. */
export interface NodeStatus {
  readonly node: NodeId;
  /** The one that matters most. */
  readonly timer: ShownTimer | null;
  /** What it is waiting for, while it has no leader. */
  readonly formation: StepOf<"formationWarning"> | null;
  readonly isExcluded: boolean;
}

const CALM_RANKS = { election: 3, discovery: 2, nextCheck: 1, checkTimeout: 0, publishTimeout: 0 } as const;

const rankOf = (timer: ShownTimer): number =>
  timer.isCountingDown ? (timer.purpose === "publishTimeout" ? 5 : 4) : CALM_RANKS[timer.purpose];

function timerOf(session: Session, node: NodeId, pending: readonly Appointment[]): ShownTimer | null {
  const timers = pending.flatMap((appointment): ShownTimer[] => {
    const { label, scope, at } = appointment;
    if (label?.kind !== "timer" || scope.node !== node) return [];
    const timer = {
      ...label,
      shareLeft: Math.max(0, 1 - session.progressOf(appointment)),
      millisecondsLeft: Math.max(0, Math.ceil(at - session.time)),
      isCountingDown: isCountingDown(session.simulation, appointment),
    };
    return rankOf(timer) > 0 ? [timer] : [];
  });
  // Ties go by peer, so that a leader's arc does not jump between its followers' checks.
  return timers.sort((a, b) => rankOf(b) - rankOf(a) || (a.peer ?? 0) - (b.peer ?? 0))[0] ?? null;
}

export function statusesOf(session: Session): NodeStatus[] {
  const { simulation } = session;
  const pending = simulation.agenda.pending();
  const running = idsOf(simulation.params.nodes).filter((node) => !has(simulation.frame.network.stopped, node));
  return running.map((node) => {
    const { role } = simulation.server(node);
    return {
      node,
      timer: timerOf(session, node, pending),
      formation: role?.name === "candidate" ? role.formation() : null,
      isExcluded: has(simulation.frame.exclusions, node),
    };
  });
}
