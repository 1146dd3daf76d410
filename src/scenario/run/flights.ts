import { OrderedMap, Map as PersistentMap } from "immutable";
import type { NodeId } from "../../model/nodeSet";
import type { Delivery } from "../scenario";

/** One message on its way to one receiver. The model forgets no message; the picture needs to know which arrived. */
export interface Flight {
  readonly id: string;
  /** The step that delivers it; its `node` is the receiver. */
  readonly delivery: Delivery;
  readonly from: NodeId;
  /** The step that sent it. */
  readonly sentAt: number;
  readonly status: "flying" | "handled" | "dropped";
}

export interface Flights {
  /** In the order sent. */
  readonly flying: OrderedMap<string, Flight>;
  /** Handled or dropped: these can be delivered again. */
  readonly landed: PersistentMap<string, Flight>;
}

export const NO_FLIGHTS: Flights = { flying: OrderedMap(), landed: PersistentMap() };

const CODES: Readonly<Record<Delivery["kind"], string>> = {
  startJoin: "s",
  join: "j",
  publish: "p",
  respond: "r",
  commit: "c",
  preVoteRequest: "q",
  preVoteResponse: "a",
};

export const senderOf = (delivery: Delivery): NodeId =>
  delivery.kind === "startJoin" ? delivery.candidate : delivery.from;

export function flightId(delivery: Delivery): string {
  const about = "term" in delivery ? delivery.term : delivery.round;
  const version = "version" in delivery ? `.${delivery.version}` : "";
  const nth = "nth" in delivery && (delivery.nth ?? 1) > 1 ? `#${delivery.nth}` : "";
  return `${senderOf(delivery)}${CODES[delivery.kind]}${delivery.node}:${about}${version}${nth}`;
}

export function findFlight(flights: Flights, delivery: Delivery): Flight | undefined {
  const id = flightId(delivery);
  return flights.flying.get(id) ?? flights.landed.get(id);
}

export function newFlight(delivery: Delivery, sentAt: number, from: NodeId = senderOf(delivery)): Flight {
  return { id: flightId(delivery), delivery, from, sentAt, status: "flying" };
}

/** A message sent again flies again only where it was dropped. */
export function isNews(flights: Flights, { id }: Flight): boolean {
  return !flights.flying.has(id) && flights.landed.get(id)?.status !== "handled";
}

export function launch(flights: Flights, launched: readonly Flight[]): Flights {
  if (launched.length === 0) return flights;
  return {
    flying: launched.reduce((flying, flight) => flying.set(flight.id, flight), flights.flying),
    landed: launched.reduce((landed, flight) => landed.delete(flight.id), flights.landed),
  };
}

export function land(flights: Flights, flight: Flight, status: "handled" | "dropped"): Flights {
  if (flight.status === "handled") return flights;
  return { flying: flights.flying.delete(flight.id), landed: flights.landed.set(flight.id, { ...flight, status }) };
}
