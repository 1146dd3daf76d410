import { memo, type ReactNode } from "react";
import type { MessageLabel } from "../../autopilot/engine/agenda";
import type { Session } from "../../autopilot/session";
import { deliveryLabel } from "../../explain/messages";
import { isCut } from "../../scenario/run/network";
import { aside, between, exitPoint, type Point, translate } from "../picture/geometry";
import { cardBox, type PictureLayout } from "../picture/layout";
import { deliveryClass, Pill } from "../picture/Pill";
import { prefersStillness } from "../shell/appearance";

const StillPill = memo(Pill);

/** Messages keep to the right, so that those going opposite ways pass each other. */
function pointOnLink(layout: PictureLayout, { from, to }: MessageLabel, progress: number, lane: number): Point {
  const [sender, receiver] = [cardBox(layout, from), cardBox(layout, to)];
  const [start, end] = [exitPoint(sender, receiver, 4), exitPoint(receiver, sender, 4)];
  return aside(between(start, end, progress), start, end, lane);
}

const fadeAt = (progress: number): number => Math.max(0, Math.min(1, 8 * progress, 8 * (1 - progress)));

interface Props {
  readonly session: Session;
  readonly layout: PictureLayout;
}

/** The scenario's messages as labels; heartbeats and discovery as faint dots. Across a cut, they fade halfway. */
export function Traffic({ session, layout }: Props): ReactNode {
  const { agenda, frame } = session.simulation;
  const isStill = prefersStillness();
  const place = (label: MessageLabel, progress: number, lane: number): { transform: string; opacity: number } => {
    const reach = isCut(frame.network, label.from, label.to) ? 0.4 : 1;
    const point = pointOnLink(layout, label, (isStill ? 0.5 : progress) * reach, lane);
    return { transform: translate(point), opacity: isStill ? 1 : fadeAt(progress) };
  };
  const dots = [...session.pulses].map(([link, pulse]) => {
    const { label } = pulse.arrival;
    const progress = session.progressOfPulse(pulse);
    if (isStill || progress >= 1 || label?.kind !== "message") return null;
    const look = label.content === "check" ? "fill-edge" : "fill-canvas stroke-edge";
    return <circle key={link} data-pulse r={3.5} className={look} {...place(label, progress, 5)} />;
  });
  const labels = agenda
    .pending()
    .sort((a, b) => a.serial - b.serial)
    .map((arrival) => {
      const { label, serial } = arrival;
      if (label?.kind !== "message" || typeof label.content === "string" || label.from === label.to) return null;
      return (
        <g
          key={serial}
          data-travelling
          className={deliveryClass(label.content)}
          {...place(label, session.progressOf(arrival), 14)}
        >
          <StillPill label={deliveryLabel(frame.cluster.sent, label.content, layout.card.isCompact ? 0 : 6)} isReady />
        </g>
      );
    });
  return (
    <>
      {dots}
      {labels}
    </>
  );
}
