import { nodeOf } from "../../model/cluster";
import { idsOf, type NodeId } from "../../model/nodeSet";
import { findFlight } from "./flights";
import type { Frame, Outcome } from "./frame";
import { collectorOf, type RoundRecord, roundOf } from "./preVoting";
import type { Run } from "./replay";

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

export interface RoundStory {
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
    ({ flight }) => flight && (flight.delivery.kind === "preVoteRequest" ? flight.delivery.node : flight.from) === node,
  );
  // A kept answer stays kept, whatever is repeated or ignored after it.
  const kept = own.findLast(
    ({ outcome }) => outcome.type === "answered" && ["recorded", "startsElection"].includes(outcome.result),
  );
  const last = kept ?? own.findLast(({ flight, step }) => step?.kind !== "drop" || flight?.status === "flying");
  if (!last) return { node, type: "requested" };
  const { outcome, flight } = last;
  if (outcome.type === "asked" || outcome.type === "answered") return { node, ...outcome };
  return { node, type: flight?.delivery.kind === "preVoteRequest" ? "requestDropped" : "answerDropped" };
}

function startAt({ index, outcome, cluster, collectors }: Frame, requester: NodeId): ElectionStart | [] {
  if (outcome.type !== "answered" || outcome.electionTerm === null) return [];
  const { maxTermSeen } = collectorOf(collectors, requester);
  return { step: index, term: outcome.electionTerm, currentTerm: nodeOf(cluster, requester).currentTerm, maxTermSeen };
}

/** What has happened in a node's newest round, up to the frame. */
export function roundStory(run: Run, frame: Frame, requester: NodeId): RoundStory | null {
  const record = roundOf(collectorOf(frame.collectors, requester));
  if (!record) return null;
  const round = record.number;
  const openedAt = findFlight(frame.flights, {
    kind: "preVoteRequest",
    node: requester,
    from: requester,
    round,
  })?.sentAt;
  const frames = run.frames.slice(openedAt, frame.index + 1).filter((other) => {
    const delivery = other.flight?.delivery;
    return requesterAt(other) === requester && delivery && "round" in delivery && delivery.round === round;
  });
  return {
    record,
    exchanges: idsOf(run.params.nodes).map((node) => exchangeWith(node, frames)),
    starts: frames.flatMap((other) => startAt(other, requester)),
  };
}
