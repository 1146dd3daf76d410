import { InputError } from "../../scenario/inputError";
import { isGeneratedId, type LoggedNode, unlessElided } from "./descriptors";
import type { LogEvent, Origin } from "./events";
import { clockOf, type Header, timeOf } from "./header";
import type { LogRecord } from "./records";
import { listedWriter } from "./warning";

type Identity = Pick<LoggedNode, "id" | "ephemeralId">;
type Place = Pick<Origin, "file" | "stream" | "line">;

/** From the first line that tells who writes a log, to the last that follows in the same file. */
interface Lifetime extends Pick<Origin, "node" | "file" | "stream"> {
  readonly clock: string;
  readonly id: string | null;
  ephemeralId: string | null;
  /** The ids that the writer is known not to have. */
  readonly others: Set<string>;
  readonly from: number;
  to: number;
  line: number;
}

/** Of each name. It keeps the cost of a line constant where a node restarts in a loop. */
const LIFETIMES_KEPT = 20;

/** The writer, where an event gives its id. */
function writerIn(event: LogEvent): Identity | null {
  if (event.kind === "started") return { id: event.id, ephemeralId: null };
  const isLeading = event.kind === "publishing" || (event.kind === "applied" && event.isLeader);
  const node = isLeading ? event.delta.leader?.current : event.kind === "warning" ? listedWriter(event) : null;
  return node?.id && node.name === event.node ? node : null;
}

/** The ids of other nodes that have the writer's name: its leader, or members that came or went. */
function namesakesIn(event: LogEvent): string[] {
  if (event.kind !== "applied") return [];
  const nodes = [event.source, ...event.delta.added, ...event.delta.removed];
  return nodes.flatMap((node) => (node?.id && node.name === event.node ? node.id : []));
}

const areTwo = (a: Lifetime, b: Lifetime): boolean =>
  a.id !== null && b.id !== null ? a.id !== b.id : a.others.has(b.id ?? "") || b.others.has(a.id ?? "");

/**
 * A node is known by its name, which may come back under a new id. Two nodes that run at once under one name would be
 * taken for one, and a split brain for a healthy cluster, so such logs are refused.
 */
export class Namesakes {
  private readonly byClock = new Map<string, Lifetime[]>();
  /** The last timestamps of lines that are no events. Parsing each would slow the reading. */
  private readonly ends = new Map<Lifetime, string>();

  /** A quiet node writes no events, but any line shows that it runs. Call `checkEnds` after the last. */
  noteLine(header: Header, file: string, { stream, line }: LogRecord): void {
    const { node, timestamp } = header;
    if (node === null || timestamp === null) return;
    const own = this.lifetimeAt(clockOf(header), { file, stream, line });
    if (own && timestamp > (this.ends.get(own) ?? "")) this.ends.set(own, timestamp);
  }

  checkEnds(): void {
    for (const [lifetime, timestamp] of this.ends) this.extend(lifetime, timeOf(timestamp) ?? lifetime.to);
    this.ends.clear();
  }

  check(event: LogEvent): void {
    this.checkEnds();
    const { time } = event;
    if (time === null || unlessElided(event.node ?? undefined) === null) return;
    const [writer, others] = [writerIn(event), namesakesIn(event)];
    let own = this.lifetimeAt(clockOf(event), event);
    const isNew = writer
      ? event.kind === "started" || writer.id !== own?.id
      : others.some((id) => !own || id === own.id);
    if (isNew) own = this.begin(event, time, writer ?? { id: null, ephemeralId: null });
    if (!own) return;
    if (writer && writer.ephemeralId !== own.ephemeralId) own.ephemeralId = structuredClone(writer.ephemeralId);
    for (const id of others) if (own.id === null && !own.others.has(id)) own.others.add(structuredClone(id));
    this.extend(own, time);
  }

  private lifetimeAt(clock: string, { file, stream, line }: Place): Lifetime | undefined {
    const own = this.byClock.get(clock)?.findLast((each) => each.file === file && each.stream === stream);
    if (!own) return undefined;
    // Two files may have one name. Once the line numbers begin again, the lines are another file's.
    own.line = line < own.line ? Infinity : line;
    return own.line === Infinity ? undefined : own;
  }

  private begin(event: LogEvent, time: number, { id, ephemeralId }: Identity): Lifetime {
    const { node, file, stream, line } = event;
    const clock = clockOf(event);
    const lifetimes = this.byClock.get(clock) ?? [];
    // An id comes back with its disk. An ephemeral id does not, so that process has run all along.
    const isKnown = ephemeralId !== null && isGeneratedId(ephemeralId);
    const before = lifetimes.find((each) => isKnown && each.id === id && each.ephemeralId === ephemeralId);
    const span = { from: Math.min(before?.from ?? time, time), to: before?.to ?? time };
    const own = structuredClone({
      node,
      clock,
      id,
      ephemeralId,
      others: new Set<string>(),
      file,
      stream,
      line,
      ...span,
    });
    this.byClock.set(own.clock, [...lifetimes.filter((each) => each !== before).slice(1 - LIFETIMES_KEPT), own]);
    return own;
  }

  private extend(own: Lifetime, time: number): void {
    own.to = Math.max(own.to, time);
    const lifetimes = this.byClock.get(own.clock) ?? [];
    if (!lifetimes.some((other) => other.from < own.to && own.from < other.to && areTwo(own, other))) return;
    throw new InputError(
      `Two nodes that ran at the same time are both named “${own.node}”, so their lines cannot be told apart. Replace the name throughout one node's log, or give one log at a time.`,
    );
  }
}
