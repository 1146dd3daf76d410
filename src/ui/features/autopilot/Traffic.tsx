import { memo, type ReactNode } from "react";
import type { MessageLabel } from "../../../autopilot/runtime/eventQueue";
import type { Session } from "../../../autopilot/session";
import { isCut } from "../../../engine/network";
import { deliveryLabel } from "../../../explain/messages";
import type { NodeId } from "../../../model/nodeSet";
import { app } from "../../kit/app";
import { aside, type Box, between, exitPoint, overlaps, type Point, translate } from "../../views/picture/geometry";
import type { PictureLayout } from "../../views/picture/layout";
import { deliveryClass, PILL_HEIGHT, Pill, pillWidth } from "../../views/picture/Pill";

const StillPill = memo(Pill);

/** Links bend towards the middle, clear of the cards, and messages keep to the right so that they pass each other. */
function pointOnLink({ layout, cardOf }: Props, { from, to }: MessageLabel, progress: number): Point {
  const [sender, receiver] = [cardOf(from), cardOf(to)];
  const middle = between(between(sender, receiver, 0.5), { x: layout.width / 2, y: layout.height / 2 }, 0.65);
  const bend = aside(middle, sender, receiver, 22);
  const [start, end] = [exitPoint(sender, bend, 12), exitPoint(receiver, bend, 12)];
  return between(between(start, bend, progress), between(bend, end, progress), progress);
}

const fadeAt = (progress: number): number => Math.max(0, Math.min(1, 14 * progress, 14 * (1 - progress)));

interface Props {
  readonly session: Session;
  readonly layout: PictureLayout;
  readonly cardOf: (node: NodeId) => Box;
  /** The boxes that a label must not overlap. */
  readonly occupied: readonly Box[];
}

/**
 * The scenario's messages as labels, or as dots of their colour until they have room; heartbeats and discovery as
 * faint dots. Across a cut, they fade halfway.
 */
export function Traffic(props: Props): ReactNode {
  const { session, layout } = props;
  const { events, frame } = session.simulation;
  const isStill = app.environment.prefersReducedMotion();
  const isFull = layout.card.detail === "full";
  const scale = isFull ? 1 : 0.85;
  const pointOf = (label: MessageLabel, progress: number): Point =>
    pointOnLink(props, label, (isStill ? 0.5 : progress) * (isCut(frame.network, label.from, label.to) ? 0.4 : 1));
  const place = (label: MessageLabel, progress: number): { transform: string; opacity: number } => ({
    transform: `${translate(pointOf(label, progress))} scale(${scale})`,
    opacity: isStill ? 1 : fadeAt(progress),
  });
  const dots = [...session.backgroundMessages].map(([link, message]) => {
    const { label } = message.arrival;
    const progress = session.shownProgressOf(message);
    if (isStill || progress >= 1 || label?.kind !== "message") return null;
    const look = label.content === "check" ? "fill-edge" : "fill-canvas stroke-edge";
    return <circle key={link} data-pulse r={3.5} className={look} {...place(label, progress)} />;
  });
  const taken = [...props.occupied];
  const labels = events
    .pending()
    .sort((a, b) => a.sequenceNumber - b.sequenceNumber)
    .map((arrival) => {
      const { label, sequenceNumber } = arrival;
      if (label?.kind !== "message" || typeof label.content === "string" || label.from === label.to) return null;
      const progress = session.progressOf(arrival);
      const text = deliveryLabel(frame.cluster.sent, label.content, isFull ? 6 : 0);
      const box = { ...pointOf(label, progress), width: scale * pillWidth(text), height: scale * PILL_HEIGHT };
      const hasRoom = !taken.some((other) => overlaps(box, other, 1));
      if (hasRoom) taken.push(box);
      return (
        <g key={sequenceNumber} data-travelling className={deliveryClass(label.content)} {...place(label, progress)}>
          {hasRoom ? <StillPill label={text} isReady /> : <circle r={7} className="fill-term stroke-canvas" />}
        </g>
      );
    });
  return (
    <>
      {dots}
      {labels.reverse()}
    </>
  );
}
