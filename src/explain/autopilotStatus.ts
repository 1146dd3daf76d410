import type { NodeStatus, ShownTimer } from "../autopilot/status";
import { setOf } from "../model/nodeSet";
import { hasQuorum, quorumSize } from "../model/quorum";
import { formationSentence } from "./autopilot";
import type { Names } from "./names";

/** “43 ms”, “1.5 s”, “33 s”. */
export function durationName(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  return `${Number((milliseconds / 1000).toFixed(milliseconds < 10_000 ? 1 : 0))} s`;
}

/** “1:02.345”, and “1:00:02.345” after an hour. */
export function clockName(milliseconds: number): string {
  const part = (unit: number, count: number): string =>
    String(Math.floor(milliseconds / unit) % count).padStart(String(count - 1).length, "0");
  const hours = Math.floor(milliseconds / 3_600_000);
  const minutes = hours > 0 ? `${hours}:${part(60_000, 60)}` : Math.floor(milliseconds / 60_000);
  return `${minutes}:${part(1000, 60)}.${part(1, 1000)}`;
}

function countdownCaption({ peer, attempt, attempts, millisecondsLeft }: ShownTimer, names: Names): string {
  return peer === undefined
    ? `publish timeout in ${Math.ceil(millisecondsLeft / 1000)} s`
    : `checking ${names.node(peer)}: try ${attempt} of ${attempts}`;
}

/** A few words to go under a node's card. */
export function statusCaption({ timer, formation, isExcluded }: NodeStatus, names: Names): string {
  if (timer?.isTimingOut) return countdownCaption(timer, names);
  if (formation?.leader !== undefined) return `joining ${names.node(formation.leader)}`;
  if (timer?.purpose === "election") return `election timer: ${durationName(timer.millisecondsLeft)}`;
  if (!formation) return isExcluded ? "excluded from voting" : "";
  const short = formation.configurations.find((voters) => !hasQuorum(setOf(voters), setOf(formation.nodes)));
  if (!short) return "looking for a leader";
  const reached = short.filter((id) => formation.nodes.includes(id)).length;
  return `reaches ${reached}, needs ${quorumSize(setOf(short))}`;
}

/** Null while a node waits for nothing. */
export function statusSentence({ node, timer, formation }: NodeStatus, names: Names): string | null {
  if (formation) return formationSentence(formation, names);
  if (!timer?.isTimingOut) return null;
  return timer.peer === undefined
    ? `${names.node(node)} is waiting for answers to its publication.`
    : `${names.node(node)}’s checks of ${names.node(timer.peer)} are failing. It is on try ${timer.attempt} of ${timer.attempts}.`;
}
