import { mayFormQuorum } from "../../analysis/quorums";
import type { NodeStatus, ShownTimer } from "../../autopilot/status";
import { detachedVoters } from "../../engine/nodeTool";
import { intersection, type NodeSet, setOf, sizeOf } from "../../model/nodeSet";
import { hasQuorum } from "../../model/quorum";
import type { Names } from "../names";
import type { Narrator } from "../narrator";
import { durationName } from "./duration";
import { countNeeded, formationSentence } from "./serverSteps";

/** “1:02.345”, and “1:00:02.345” after an hour. */
export function clockName(milliseconds: number): string {
  const part = (unit: number, count: number): string =>
    String(Math.floor(milliseconds / unit) % count).padStart(String(count - 1).length, "0");
  const hours = Math.floor(milliseconds / 3_600_000);
  const minutes = hours > 0 ? `${hours}:${part(60_000, 60)}` : Math.floor(milliseconds / 60_000);
  return `${minutes}:${part(1000, 60)}.${part(1, 1000)}`;
}

const WORK: Partial<Record<ShownTimer["purpose"], string>> = {
  apply: "applying",
  disk: "storing",
  compute: "computing",
};

function countdownCaption({ purpose, peer, attempt, attempts, millisecondsLeft }: ShownTimer, names: Names): string {
  const left = `${Math.ceil(millisecondsLeft / 1000)} s`;
  if (peer === undefined) return WORK[purpose] ? `${WORK[purpose]}: ${left} left` : `publish timeout in ${left}`;
  return purpose === "lagTimeout"
    ? `${names.node(peer)} lags: ${left} left`
    : `checking ${names.node(peer)}: try ${attempt} of ${attempts}`;
}

function statusCaption({ timer, formation, isExcluded }: NodeStatus, { names, params }: Narrator): string {
  if (timer?.isTimingOut) return countdownCaption(timer, names);
  if (formation?.unhealthy) return "cannot stand or join";
  if (formation?.refused) return "join refused";
  if (formation?.leader !== undefined) return `joining ${names.node(formation.leader)}`;
  if (timer?.purpose === "election") return `election timer: ${durationName(timer.millisecondsLeft)}`;
  if (!formation) return isExcluded ? "excluded from voting" : "";
  if (setOf(formation.configurations.flat()) === detachedVoters(params)) return "detached";
  const found = setOf(formation.nodes);
  const lacks = (voters: NodeSet): boolean =>
    !(formation.bootstrapped ? mayFormQuorum(params, "electionQuorum", [voters], found) : hasQuorum(voters, found));
  const short = formation.configurations.map(setOf).find(lacks);
  if (short === undefined) return "looking for a leader";
  const needed = countNeeded(params, formation, short);
  return needed === null ? "reaches no quorum" : `reaches ${sizeOf(intersection(short, found))}, needs ${needed}`;
}

/** A few words to go under a node's card. It has a `status` while it runs, and a `uuid` where the nodes' differ. */
export function nodeCaption(narrator: Narrator, status?: NodeStatus, uuid?: string): string {
  if (uuid && status?.formation?.refused) return `cluster ${uuid}: refused`;
  return (status && statusCaption(status, narrator)) || (uuid ? `cluster ${uuid}` : "");
}

/** Null while a node waits for nothing. */
export function statusSentence({ node, timer, formation }: NodeStatus, { names, params }: Narrator): string | null {
  if (formation) return formationSentence(formation, names, params);
  if (!timer?.isTimingOut) return null;
  if (WORK[timer.purpose]) return `${names.node(node)} is busy ${WORK[timer.purpose]} a state.`;
  if (timer.purpose === "lagTimeout" && timer.peer !== undefined)
    return `${names.node(node)} will remove ${names.node(timer.peer)}, unless that node applies the latest state in time.`;
  return timer.peer === undefined
    ? `${names.node(node)} is waiting for answers to its publication.`
    : `${names.node(node)}’s checks of ${names.node(timer.peer)} are failing. It is on try ${timer.attempt} of ${timer.attempts}.`;
}
