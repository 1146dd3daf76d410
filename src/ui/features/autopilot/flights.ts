import type { MessageLabel } from "../../../autopilot/runtime/eventQueue";
import type { Session } from "../../../autopilot/session";
import { isCut } from "../../../engine/network";
import { deliveryLabel } from "../../../explain/messages";
import type { NodeId } from "../../../model/nodeSet";
import { aside, type Box, between, exitPoint, overlaps, type Point } from "../../views/picture/geometry";
import type { PictureLayout } from "../../views/picture/layout";
import { deliveryClass, PILL_HEIGHT, pillWidth } from "../../views/picture/Pill";

/** The picture that the messages cross. */
export interface Scene {
  readonly layout: PictureLayout;
  readonly cardOf: (node: NodeId) => Box;
  readonly addresses: ReadonlyMap<NodeId, string>;
  /** The boxes that a label must not overlap. */
  readonly occupied: readonly Box[];
}

/** Where a message is, and the way still to go, as the three points of a quadratic curve. */
export interface Flight {
  readonly at: Point;
  readonly control: Point;
  readonly end: Point;
  readonly opacity: number;
}

export interface MessageFlight extends Flight {
  readonly termClass: string;
  /** Null until there is room for it. */
  readonly label: { readonly text: string; readonly to: string } | null;
}

export interface Flights {
  /** The scenario's messages, the oldest first. */
  readonly messages: readonly MessageFlight[];
  /** Heartbeats and discovery. */
  readonly background: readonly (Flight & { readonly isCheck: boolean })[];
  /** Of the labels and the dots. */
  readonly scale: number;
}

/** Links bend towards the middle, clear of the cards, and messages keep to the right so that they pass each other. */
function restOfLink({ layout, cardOf }: Scene, { from, to }: MessageLabel, progress: number): Omit<Flight, "opacity"> {
  const [sender, receiver] = [cardOf(from), cardOf(to)];
  const middle = between(between(sender, receiver, 0.5), { x: layout.width / 2, y: layout.height / 2 }, 0.65);
  const bend = aside(middle, sender, receiver, 22);
  const [start, end] = [exitPoint(sender, bend, 12), exitPoint(receiver, bend, 12)];
  const control = between(bend, end, progress);
  return { at: between(between(start, bend, progress), control, progress), control, end };
}

const fadeAt = (progress: number): number => Math.max(0, Math.min(1, 14 * progress, 14 * (1 - progress)));

/** What is on its way now. Across a cut, it fades halfway. With `isStill`, messages wait in the middle of their links. */
export function flightsOf(session: Session, scene: Scene, isStill: boolean): Flights {
  const { events, frame } = session.simulation;
  const { card, places } = scene.layout;
  const isFull = card.detail === "full";
  const scale = isFull ? 1 : 0.85;
  // The simulation can be ahead of the picture, and have a node that the picture has not.
  const isDrawn = ({ from, to }: MessageLabel): boolean => from !== to && places.has(from) && places.has(to);
  const flightOf = (label: MessageLabel, progress: number): Flight => ({
    ...restOfLink(scene, label, (isStill ? 0.5 : progress) * (isCut(frame.network, label.from, label.to) ? 0.4 : 1)),
    opacity: isStill ? 1 : fadeAt(progress),
  });

  const background = [...session.backgroundMessages.values()].flatMap((message) => {
    const { label } = message.arrival;
    const progress = session.shownProgressOf(message);
    if (isStill || progress >= 1 || label?.kind !== "message" || !isDrawn(label)) return [];
    return { ...flightOf(label, progress), isCheck: label.content === "check" };
  });
  const taken = [...scene.occupied];
  const messages = events
    .pending()
    .sort((a, b) => a.sequenceNumber - b.sequenceNumber)
    .flatMap((arrival) => {
      const { label } = arrival;
      if (label?.kind !== "message" || typeof label.content === "string" || !isDrawn(label)) return [];
      const flight = flightOf(label, session.progressOf(arrival));
      const text = deliveryLabel(frame.cluster.sent, label.content, isFull ? 6 : 0);
      const to = scene.addresses.get(label.to) ?? "";
      const box = { ...flight.at, width: scale * pillWidth(text, to), height: scale * PILL_HEIGHT };
      const hasRoom = !taken.some((other) => overlaps(box, other, 1));
      if (hasRoom) taken.push(box);
      return { ...flight, termClass: deliveryClass(label.content), label: hasRoom ? { text, to } : null };
    });
  return { messages, background, scale };
}
