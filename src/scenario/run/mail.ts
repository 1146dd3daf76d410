import type { Seq } from "immutable";
import { attempt, type Refused } from "../../model/attempt";
import { nodeOf } from "../../model/cluster";
import { isExclusion } from "../../model/exclusions";
import type { NodeId } from "../../model/nodeSet";
import { isOff, type Params } from "../../model/params";
import { isModelStep } from "../scenario";
import type { Flight } from "./flights";
import type { Frame } from "./frame";
import { holdBack } from "./network";
import { requesterOf } from "./preVoteSteps";
import { collectorOf, roundOf } from "./preVoting";

/**
 * What would become of a message in flight. `held`: a fault is in its way. `excluded`: the open period forbids it.
 * `dead`: its receiver has moved on for good, so the picture folds it away.
 */
export type Prospect = "ready" | "held" | "excluded" | "refused" | "dead";

export interface Parcel {
  readonly flight: Flight;
  readonly prospect: Prospect;
}

export interface Mail {
  /** Oldest first. */
  readonly parcels: readonly Parcel[];
  /** Flights older than those, of which nothing is known: a long run leaves thousands, and judging each would make a step slow. */
  readonly older: Seq.Indexed<Flight>;
}

const PARCELS_JUDGED = 600;

function isFinal(frame: Frame, { delivery }: Flight, { rule }: Refused): boolean {
  const receiver = nodeOf(frame.cluster, delivery.node);
  if (!("term" in delivery) || delivery.term !== receiver.currentTerm) {
    return !("term" in delivery) || delivery.term < receiver.currentTerm;
  }
  if (rule === "commit.acceptedVersion" && delivery.kind === "commit") {
    return delivery.version < receiver.lastAcceptedState.version;
  }
  return !["join.acceptedTerm", "join.acceptedVersion", "join.bootstrapped", "commit.acceptedTerm"].includes(rule);
}

const knowsTerm = ({ cluster, collectors }: Frame, node: NodeId, term: number): boolean =>
  term <= Math.max(nodeOf(cluster, node).currentTerm, collectorOf(collectors, node).maxTermSeen);

export function prospectOf(params: Params, frame: Frame, flight: Flight): Prospect {
  const { delivery } = flight;
  let prospect: Prospect = "ready";
  if (isModelStep(delivery)) {
    const outcome = attempt(params, frame.cluster, frame.period, delivery);
    if (outcome.type === "refused") {
      if (isExclusion(outcome.rule)) prospect = "excluded";
      else if (isFinal(frame, flight, outcome)) return "dead";
      else prospect = "refused";
    }
  } else {
    const record = roundOf(collectorOf(frame.collectors, requesterOf(delivery)), delivery.round);
    const isOver = record?.round.isClosed && !isOff(params, "round.open");
    // Even for a closed round, a request tells its receiver of the requester's term.
    if (isOver && (delivery.kind === "preVoteResponse" || knowsTerm(frame, delivery.node, record.requestTerm)))
      return "dead";
  }
  return holdBack(frame.network, flight.from, delivery.node) ? "held" : prospect;
}

export const inSendingOrder = (flights: Iterable<Flight>): Flight[] =>
  [...flights].sort((a, b) => a.sentAt - b.sentAt || a.delivery.node - b.delivery.node);

export function mailOf(params: Params, frame: Frame): Mail {
  const { flying } = frame.flights;
  const flights = flying.toSeq().reverse().take(PARCELS_JUDGED).valueSeq().toArray().reverse();
  const older = flying.valueSeq().take(flying.size - flights.length);
  return { older, parcels: flights.map((flight) => ({ flight, prospect: prospectOf(params, frame, flight) })) };
}
