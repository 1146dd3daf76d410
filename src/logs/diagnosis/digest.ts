/** Keeps what a diagnosis needs of any amount of logs: each node's latest event of each kind, and who is who. */

import { compareKeys, type Key } from "../../model/clusterState";
import { InputError } from "../../scenario/inputError";
import { formatCount } from "../../scenario/text";
import { type LoggedNode, UNKNOWN_NODE, unlessElided } from "../reader/descriptors";
import { type LogEvent, readEvents } from "../reader/events";
import { clockOf, type Header, timeOf } from "../reader/header";
import { LOG_LIMITS } from "../reader/limits";
import type { LogSource } from "../reader/lines";
import { Namesakes } from "../reader/namesakes";
import type { LogRecord } from "../reader/records";
import { listedWriter } from "../reader/warning";

const KINDS = [
  "warning",
  "unhealthy",
  "publishing",
  "applied",
  "leaderLost",
  "cutChange",
  "commitFailed",
  "leaderFailed",
  "joinFailed",
  "hostUnresolved",
  "handshakeFailed",
  "zen1Warning",
  "otherCluster",
  "loneCluster",
  "clusterUuid",
  "bootstrapped",
  "notInBootstrapList",
  "bootstrapCancelled",
  "decommissioned",
  "abdicating",
  "modeChanged",
  "started",
  "stopping",
  "noLeaderError",
  "coordinationMetadata",
  "stateLeader",
  "stateMember",
  "catNodes",
] as const;
export type Kind = (typeof KINDS)[number];

/** `order` is its place in the input. */
export type Seen<Each extends Kind = Kind> = LogEvent<Each> & { readonly order: number };
type Latest = { [Each in Kind]?: Seen<Each> };

export interface NodeLog {
  /** Null where no line says who wrote it. */
  readonly name: string | null;
  latest: Latest;
}

/** Whether the leader's last word on a node was to take it in, or to remove it. */
export interface Membership extends Key {
  readonly node: LoggedNode;
  readonly isMember: boolean;
  readonly time: number | null;
}

function termOf(event: Seen): number | null {
  // A blank disk starts again from term 0.
  return "term" in event && event.term ? event.term : null;
}

/** For two events of one node. Files come in any order and some tools print the newest line first, so time decides. */
export function isLater(a: Seen, b: Seen | undefined): boolean {
  if (!b) return true;
  if (a.time !== null && b.time !== null) return a.time === b.time ? a.order > b.order : a.time > b.time;
  const [first, second] = [termOf(a), termOf(b)];
  return first !== null && second !== null && first !== second ? first > second : a.order > b.order;
}

export const latestOf = <Each extends Seen>(events: readonly (Each | undefined)[]): Each | undefined =>
  events.reduce((latest, event) => (event && isLater(event, latest) ? event : latest), undefined);

const isCut = (event: Seen): boolean =>
  event.kind === "warning" && event.isQuorum === null && !event.discovered?.isWhole;

const NEXT_WARNING_MS = 15_000;

/** A log may end in the middle of a warning. Then the one just before it says more. */
function replaces(event: Seen, kept: Seen | undefined): boolean {
  const isNeighbour = kept?.time != null && event.time !== null && Math.abs(event.time - kept.time) < NEXT_WARNING_MS;
  return isNeighbour && isCut(event) !== isCut(kept) ? isCut(kept) : isLater(event, kept);
}

function writerOf(event: LogEvent<Kind>): string | null {
  const named = unlessElided(event.node ?? undefined);
  if (named !== null) return named;
  if (event.kind === "started") return unlessElided(event.name);
  if (event.kind === "applied" && event.isLeader) return event.delta.leader?.current?.name ?? null;
  return event.kind === "warning" ? (listedWriter(event)?.name ?? null) : null;
}

/** More than enough to tell that elections keep failing. */
const TERMS_KEPT = 50;

function checkCount({ size }: { readonly size: number }): void {
  if (size < LOG_LIMITS.nodes) return;
  throw new InputError(`The logs name over ${formatCount(LOG_LIMITS.nodes)} nodes, the most that ZenScope reads.`);
}

export class Digest {
  readonly logs = new Map<string, NodeLog>();
  /** By id. */
  readonly nodes = new Map<string, LoggedNode>();
  readonly memberships = new Map<string, Membership>();
  /** The latest elections that were won, and the latest that went on to commit, by term. */
  readonly elections = new Map<number, Seen<"publishing">>();
  readonly leaderships = new Map<number, Seen<"applied">>();
  /** The ids in the `nodes` of a cluster state. */
  readonly stateMembers = new Set<string>();
  lines = 0;
  /** Whether any line has the header of a server's log. */
  hasHeaders = false;
  private readonly ends = new Map<string, string>();
  private readonly touched = new Set<NodeLog>();
  private readonly namesakes = new Namesakes();
  private order = 0;

  async read(source: LogSource, onBytes?: (count: number) => void): Promise<void> {
    this.lines += await readEvents(source, {
      kinds: KINDS,
      onEvent: (event) => this.add(Object.assign(event, { order: this.order++ })),
      onHeader: (header, file, record) => this.extend(header, file, record),
      onBytes,
    });
    this.namesakes.checkEnds();
    // Copies let go of the pieces of the file.
    for (const log of this.touched) log.latest = structuredClone(log.latest);
    this.touched.clear();
  }

  /** The last timestamp in the log of the node that wrote an event. */
  endOf(event: Seen): string | null {
    return (event.node !== null && this.ends.get(clockOf(event))) || event.timestamp;
  }

  /** For how many milliseconds that log goes on after the event. */
  timeAfter(event: Seen): number {
    return event.time === null ? 0 : (timeOf(this.endOf(event)) ?? event.time) - event.time;
  }

  private extend(header: Header, file: string, record: LogRecord): void {
    this.hasHeaders = true;
    const { node, timestamp } = header;
    if (node === null || timestamp === null) return;
    const clock = clockOf(header);
    const end = this.ends.get(clock);
    if (end === undefined) checkCount(this.ends);
    if (end === undefined || timestamp > end) this.ends.set(clock, timestamp);
    this.namesakes.noteLine(header, file, record);
  }

  private add(event: Seen): void {
    this.namesakes.check(event);
    const name = writerOf(event);
    const unnamed = event.kind === "warning" ? event.discovered?.nodes[0]?.id : "";
    const key = name ?? `\n${event.file}\n${event.stream}\n${unnamed ?? ""}`;
    let log = this.logs.get(key);
    if (!log) {
      checkCount(this.logs);
      log = { name: structuredClone(name), latest: {} };
      this.logs.set(log.name ?? key, log);
    }
    if (replaces(event, log.latest[event.kind])) Object.assign(log.latest, { [event.kind]: event });
    this.touched.add(log);
    this.learnFrom(event);
  }

  private learnFrom(event: Seen): void {
    switch (event.kind) {
      case "warning":
        this.noteNodes([...(event.lastKnown?.nodes ?? []), ...(event.discovered?.nodes ?? [])]);
        break;
      case "started":
        this.noteNodes([
          { ...UNKNOWN_NODE, name: unlessElided(event.name), id: event.id, isEligible: event.isEligible },
        ]);
        break;
      case "stateMember":
        this.noteNodes([{ ...UNKNOWN_NODE, name: event.name, id: event.id }]);
        this.stateMembers.add(event.id);
        break;
      case "catNodes":
        this.noteNodes(event.members);
        break;
      case "publishing":
        this.noteNodes(event.nodes);
        if (event.task === "election") keepLatest(this.elections, event);
        break;
      case "applied": {
        const { leader, added, removed } = event.delta;
        for (const node of removed) this.noteMembership(node, false, event);
        for (const node of [...added, leader?.current, event.source]) if (node) this.noteMembership(node, true, event);
        if (leader?.current) keepLatest(this.leaderships, event);
      }
    }
  }

  private noteNodes(nodes: readonly LoggedNode[]): void {
    for (const node of nodes) {
      if (node.id === null || node.name === null || this.nodes.get(node.id)?.name === node.name) continue;
      checkCount(this.nodes);
      const copy = structuredClone(node);
      this.nodes.set(copy.id ?? "", copy);
    }
  }

  private noteMembership(node: LoggedNode, isMember: boolean, { term, version, time }: Seen<"applied">): void {
    this.noteNodes([node]);
    const known = this.nodes.get(node.id ?? "");
    const before = this.memberships.get(node.id ?? "");
    if (!known?.id || (before && compareKeys(before, { term, version }) > 0)) return;
    this.memberships.set(known.id, { node: known, isMember, term, version, time });
  }
}

function keepLatest<Each extends Seen<"publishing" | "applied">>(byTerm: Map<number, Each>, event: Each): void {
  if (!byTerm.has(event.term)) byTerm.set(event.term, structuredClone(event));
  if (byTerm.size > TERMS_KEPT) byTerm.delete(Math.min(...byTerm.keys()));
}
