import type { Frame } from "../engine/frame";
import type { Outcome } from "../engine/outcome";
import { collectorOf, type RoundRecord, roundOf } from "../engine/preVoting/collector";
import type { Run } from "../engine/replay";
import { findEnvelope } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import { idsOf, type NodeId } from "../model/nodeSet";

/** How far the exchange with one node has come. */
export type Exchange = { readonly node: NodeId } & (
  | Extract<Outcome, { type: "asked" | "answered" }>
  | { readonly type: "requested" | "requestDropped" | "answerDropped" }
);

export interface ElectionStart {
  readonly step: number;
  readonly term: number;
  readonly currentTerm: number;
  readonly maxTermSeen: number;
}

export interface RoundHistory {
  readonly record: RoundRecord;
  readonly exchanges: readonly Exchange[];
  /** At most one, unless a check is off. */
  readonly starts: readonly ElectionStart[];
}

/** The requester of the round that a step is about. */
function requesterAt({ step }: Frame): NodeId | null {
  const action = step?.kind === "drop" ? step.delivery : step;
  if (action?.kind === "preVoteRequest") return action.from;
  const isAtRequester =
    action?.kind === "preVoteResponse" || action?.kind === "openRound" || action?.kind === "closeRound";
  return isAtRequester ? action.node : null;
}

/** The node whose round was last touched, up to the frame. */
export function latestRequester(run: Run, frame: Frame): NodeId | null {
  const touched = run.frames.findLast((other) => {
    const requester = other.index <= frame.index && requesterAt(other);
    return requester && roundOf(collectorOf(frame.collectors, requester));
  });
  return touched ? requesterAt(touched) : null;
}

function exchangeWith(node: NodeId, frames: readonly Frame[]): Exchange {
  const own = frames.filter(
    ({ envelope }) =>
      envelope && (envelope.delivery.kind === "preVoteRequest" ? envelope.delivery.node : envelope.from) === node,
  );
  // A kept answer stays kept, whatever is repeated or ignored after it.
  const kept = own.findLast(
    ({ outcome }) => outcome.type === "answered" && ["recorded", "startsElection"].includes(outcome.result),
  );
  const last = kept ?? own.findLast(({ envelope, step }) => step?.kind !== "drop" || envelope?.status === "inFlight");
  if (!last) return { node, type: "requested" };
  const { outcome, envelope } = last;
  if (outcome.type === "asked" || outcome.type === "answered") return { node, ...outcome };
  return { node, type: envelope?.delivery.kind === "preVoteRequest" ? "requestDropped" : "answerDropped" };
}

function startAt({ index, outcome, cluster, collectors }: Frame, requester: NodeId): ElectionStart | [] {
  if (outcome.type !== "answered" || outcome.electionTerm === null) return [];
  const { maxTermSeen } = collectorOf(collectors, requester);
  return { step: index, term: outcome.electionTerm, currentTerm: nodeOf(cluster, requester).currentTerm, maxTermSeen };
}

/** What has happened in a node's newest round, up to the frame. */
export function roundHistory(run: Run, frame: Frame, requester: NodeId): RoundHistory | null {
  const record = roundOf(collectorOf(frame.collectors, requester));
  if (!record) return null;
  const round = record.number;
  const openedAt = findEnvelope(frame.traffic, {
    kind: "preVoteRequest",
    node: requester,
    from: requester,
    round,
  })?.sentAt;
  const frames = run.frames.slice(openedAt, frame.index + 1).filter((other) => {
    const delivery = other.envelope?.delivery;
    return requesterAt(other) === requester && delivery && "round" in delivery && delivery.round === round;
  });
  return {
    record,
    exchanges: idsOf(run.params.nodes).map((node) => exchangeWith(node, frames)),
    starts: frames.flatMap((other) => startAt(other, requester)),
  };
}
