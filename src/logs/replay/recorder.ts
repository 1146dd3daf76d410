/** Keeps the few lines that a replay needs, in the order in which each node wrote them. */
import type { Key } from "../../model/clusterState";
import { LIMITS } from "../../scenario/limits";
import type { LoggedJoin } from "../reader/calls";
import type { Delta } from "../reader/changes";
import { unlessElided } from "../reader/descriptors";
import { type LogEvent, readEvents } from "../reader/events";
import { LOG_LIMITS } from "../reader/limits";
import type { LogSource } from "../reader/lines";
import { Namesakes } from "../reader/namesakes";
import type { Call, CallKind, Change, Content, Failure, Stretch, Voters } from "./line";
import { Members } from "./members";

const KINDS = [
  "started",
  "stopping",
  "clusterUuid",
  "modeChanged",
  "bootstrapped",
  "warning",
  "publishing",
  "applied",
  "leaderLost",
  "leaderFailed",
  "commitFailed",
  "abdicating",
  "votesRequested",
  "startJoinHandled",
  "joinArrived",
  "joinAccepted",
  "clientValueAccepted",
  "publishArrived",
  "publishAccepted",
  "responseArrived",
  "responseAccepted",
  "valueCommitted",
  "commitArrived",
  "commitAccepted",
  "callRefused",
  "reconfiguring",
  "stateDumped",
] as const;
type Kind = (typeof KINDS)[number];

/** The lines just before a call, which say what its own line leaves out. */
interface Context {
  readonly stretch: Stretch;
  readonly file: string;
  lineNumber: number;
  /** Of the last call that was accepted. */
  term: number;
  readonly joins: LoggedJoin[];
  publish?: LogEvent<"publishArrived">;
  response?: LogEvent<"responseArrived">;
  commit?: LogEvent<"commitArrived">;
  computed?: Key;
  /** In its term. */
  published?: Key;
}

/** A vote that came with an acknowledgement may be counted only when the publication ends. */
const JOINS_KEPT = 20;

const FAILURES: readonly (readonly [Failure, RegExp])[] = [
  ["unhealthy", /health/i],
  ["timeouts", /(?<!\[0\] )timed out|Timeout/],
  ["refusals", /reject/i],
  ["disconnected", /connect/i],
];

const failureIn = (text: string): Failure | null => FAILURES.find(([, pattern]) => pattern.test(text))?.[0] ?? null;

function failedCommitCause(text: string): "timeout" | "noQuorum" | null {
  if (/timed out/.test(text)) return "timeout";
  return /do not form a quorum/.test(text) ? "noQuorum" : null;
}

/** Damage can make a number that no server writes, and no scenario holds. */
function isTooLarge(fields: object): boolean {
  for (const name in fields) {
    const value: unknown = fields[name as keyof object];
    if (typeof value === "number" && value > LIMITS.number) return true;
    if ((name === "join" || name === "accepted") && isTooLarge(value ?? {})) return true;
  }
  return false;
}

export class Recorder {
  readonly members = new Members();
  readonly stretches: Stretch[] = [];
  private readonly contexts = new Map<string, Context>();
  private readonly namesakes = new Namesakes();
  private count = 0;

  /** The logs hold more than a replay keeps. */
  get isFull(): boolean {
    const nodes = Math.max(this.members.all.length, this.contexts.size);
    return this.count > LOG_LIMITS.replayedLines || nodes > LOG_LIMITS.nodes;
  }

  async read(source: LogSource, onBytes?: (count: number) => void): Promise<void> {
    const { namesakes } = this;
    const onHeader = namesakes.noteLine.bind(namesakes);
    await readEvents(source, { kinds: KINDS, onEvent: (event) => this.add(event), onHeader, onBytes });
    namesakes.checkEnds();
  }

  private add(event: LogEvent<Kind>): void {
    if (this.isFull || isTooLarge(event)) return;
    this.namesakes.check(event);
    const context = this.contextOf(event);
    const content = this.contentOf(event, context);
    if (!content) return;
    if (content.kind === "call" && !content.isRefused) context.term = content.term;
    const { file, line, timestamp, raw, time } = event;
    const end = raw.indexOf("\n");
    const text = raw.slice(0, Math.min(end < 0 ? raw.length : end, LOG_LIMITS.replayedLineLength));
    // The copy lets go of the piece of the file.
    const [ownText, ownTimestamp] = structuredClone([text, timestamp] as const);
    const source = { file, line, node: context.stretch.name, timestamp: ownTimestamp, text: ownText };
    context.stretch.lines.push(Object.assign(content, { source, time }));
    this.count++;
  }

  private contextOf(event: LogEvent): Context {
    const name = unlessElided(event.node ?? undefined);
    const key = name ?? `\n${event.stream}`;
    let context = this.contexts.get(key);
    // Two files may have one name.
    if (!context || context.file !== event.file || event.line < context.lineNumber) {
      const stretch = { name: structuredClone(name), lines: [], voters: new Map() };
      context = { stretch, file: event.file, lineNumber: 0, term: 0, joins: [] };
      this.stretches.push(stretch);
      this.contexts.set(key, context);
    }
    context.lineNumber = event.line;
    return context;
  }

  private changeOf({ leader, added, removed }: Delta): Change {
    return { hasNewLeader: leader !== null, added: this.members.list(added), removed: this.members.list(removed) };
  }

  private contentOf(event: LogEvent<Kind>, context: Context): Content | undefined {
    const { members } = this;
    const { stretch } = context;
    const last = stretch.lines.at(-1);
    switch (event.kind) {
      case "started": {
        const member = members.of({ ...event, name: unlessElided(event.name) });
        stretch.name ??= member?.name ?? null;
        return { kind: "started", member, term: null, uuid: null };
      }
      case "modeChanged":
        if (!/startInitialJoin$/.test(event.method)) return;
        if (last?.kind !== "started" || last.term !== null)
          return { kind: "started", member: null, term: event.term, uuid: null };
        last.term = event.term;
        return;
      case "clusterUuid":
        if (event.isNew) return { kind: "uuidSet", uuid: structuredClone(event.uuid) };
        if (last?.kind === "started") last.uuid = structuredClone(event.uuid);
        return;
      case "stopping":
        return { kind: "stopping" };
      case "bootstrapped":
        return event.configuration ? { kind: "bootstrapped", voters: structuredClone(event.configuration) } : undefined;
      case "warning": {
        members.list([...(event.lastKnown?.nodes ?? []), ...(event.discovered?.nodes ?? [])]);
        const [voters] = event.requirements;
        if (event.accepted && voters?.isWhole && !voters.hasPlaceholders)
          this.keep(stretch, { ...event.accepted, leader: "unknown", accepted: voters.ids });
        return;
      }
      case "reconfiguring":
        if (context.published && event.configuration)
          this.keep(stretch, { ...context.published, leader: "writer", accepted: event.configuration });
        return;
      case "stateDumped": {
        const { term, version, accepted, committed, isApplied } = event;
        const leader = members.of(event.leader) ?? "writer";
        if (!isApplied) context.computed = { term, version };
        this.keep(stretch, { term, version, leader, accepted, committed: isApplied ? undefined : committed });
        return;
      }
      case "publishing": {
        const { term, version, delta, reason } = event;
        stretch.name ??= members.of(delta.leader?.current ?? null)?.name ?? null;
        const joined = event.task === "leave" ? [] : members.list(event.nodes);
        const cause = reason === "lagging" ? reason : failureIn(reason ?? "");
        return { kind: "publishing", term, version, change: this.changeOf(delta), joined, cause };
      }
      case "applied": {
        const { term, version, delta, isLeader } = event;
        const leader = members.of(event.source ?? delta.leader?.current ?? null);
        if (isLeader) stretch.name ??= leader?.name ?? null;
        else if (!leader) return;
        return { kind: "applied", term, version, leader, change: this.changeOf(delta) };
      }
      case "leaderLost": {
        const leader = members.of(event.delta.leader?.previous ?? null);
        return leader ? { kind: "leaderLost", term: event.term, version: event.version, leader } : undefined;
      }
      case "leaderFailed": {
        const leader = members.of(event.leader);
        const cause = failureIn(event.cause ?? event.raw.slice(event.raw.lastIndexOf("}")));
        return leader && cause ? { kind: "leaderFailed", leader, cause } : undefined;
      }
      case "commitFailed": {
        const publishing = stretch.lines.slice(-10).findLast((line) => line.kind === "publishing");
        if (publishing?.version === event.version && /while handling publication/.test(event.cause ?? ""))
          publishing.isAbandoned = true;
        return { kind: "commitFailed", version: event.version, cause: failedCommitCause(event.cause ?? "") };
      }
      case "votesRequested":
        return { kind: "votesRequested", term: event.term, candidate: null };
      case "abdicating": {
        const candidate = members.of(event.successor);
        return candidate ? { kind: "votesRequested", term: event.term, candidate } : undefined;
      }
      default:
        return this.readCall(event, context);
    }
  }

  private readCall(event: LogEvent<Kind>, context: Context): Call | undefined {
    const call = (kind: CallKind, { term, version }: Key, peer: Parameters<Members["of"]>[0], isRefused = false) =>
      ({ kind: "call", call: kind, term, version, peer: this.members.of(peer), isRefused }) as const;
    const join = ({ term, voter, lastAcceptedTerm, lastAcceptedVersion }: LoggedJoin, isRefused: boolean): Call =>
      Object.assign(call("join", { term, version: 0 }, voter, isRefused), {
        reported: { term: lastAcceptedTerm, version: lastAcceptedVersion },
      });
    const { publish, response, commit, computed } = context;
    switch (event.kind) {
      case "joinArrived":
        if (context.joins.push(event) > JOINS_KEPT) context.joins.shift();
        return;
      case "publishArrived":
        context.publish = event;
        return;
      case "responseArrived":
        context.response = event;
        return;
      case "commitArrived":
        context.commit = event;
        return;
      case "startJoinHandled": {
        const { term, candidate, leftTerm } = event;
        if (leftTerm === null) return call("startJoin", { term, version: 0 }, candidate, true);
        context.published = undefined;
        return Object.assign(call("startJoin", { term, version: 0 }, candidate), { leftTerm });
      }
      case "joinAccepted":
        return Object.assign(join(event.join, false), { hasQuorum: event.isWon, accepted: event.accepted });
      case "clientValueAccepted":
        context.published = { term: event.term, version: event.version };
        return call("clientValue", event, null);
      case "publishAccepted":
        context.publish = undefined;
        return call("publish", event, publish?.version === event.version ? publish.leader : null);
      case "responseAccepted":
        return Object.assign(call("respond", event, event.sender), { hasQuorum: false });
      case "valueCommitted": {
        const last = context.stretch.lines.slice(-10).findLast((line) => line.kind === "call");
        if (last?.call === "respond" && last.version === event.version) last.hasQuorum = true;
        return;
      }
      case "commitAccepted":
        context.commit = undefined;
        return call("commit", event, commit?.version === event.version ? commit.leader : null);
      case "callRefused": {
        const { mismatch, actual } = event;
        const unnamed = (kind: CallKind): Call => call(kind, { term: 0, version: 0 }, null, true);
        switch (event.call) {
          case "Join": {
            const arrived = context.joins.findLast((each) => !mismatch || each[mismatch] === actual);
            return arrived ? join(arrived, true) : unnamed("join");
          }
          case "ClientValue":
            return computed ? call("clientValue", computed, null, true) : unnamed("clientValue");
          case "PublishRequest": {
            context.publish = undefined;
            // A version is refused only within the node's own term.
            const term = mismatch === "term" ? actual : context.term;
            return publish ? call("publish", { ...publish, term }, publish.leader, true) : unnamed("publish");
          }
          case "PublishResponse":
            return response ? call("respond", response, response.sender, true) : unnamed("respond");
          case "Commit":
            context.commit = undefined;
            return commit ? call("commit", commit, commit.leader, true) : unnamed("commit");
        }
      }
    }
  }

  private keep(stretch: Stretch, voters: Voters): void {
    const key = `${voters.term} ${voters.version} ${voters.leader === "unknown"}`;
    if (stretch.voters.has(key)) return;
    const { accepted, committed } = voters;
    stretch.voters.set(key, { ...voters, ...structuredClone({ accepted, committed }) });
    this.count++;
  }
}
