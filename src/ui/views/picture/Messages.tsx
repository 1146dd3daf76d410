import { dequal } from "dequal/lite";
import { memo, type ReactNode } from "react";
import type { PendingMessage } from "../../../analysis/pendingMessages";
import type { Frame } from "../../../engine/frame";
import type { Envelope } from "../../../engine/traffic";
import { deliveryLabel, deliveryName } from "../../../explain/messages";
import { namesOf } from "../../../explain/names";
import type { NodeId } from "../../../model/nodeSet";
import type { ClusterSetup } from "../../../scenario/scenario";
import { svgButton } from "../../kit/svgButton";
import { previewing } from "../previewing";
import { curveThrough } from "./curve";
import { aside, type Box, between, exitPoint, extended, type Point, translate } from "./geometry";
import { BADGE_OVERHANG } from "./layout";
import { useMotion } from "./motion";
import { deliveryClass, Pill } from "./Pill";

export interface PlacedMessage extends PendingMessage {
  readonly label: string;
  readonly to: string;
  readonly isOld: boolean;
  readonly box: Box;
}

export interface MessageActions {
  readonly deliver: (pendingMessage: PendingMessage) => void;
  readonly drop: (envelope: Envelope) => void;
}

type CardOf = (node: NodeId) => Box;

/** From the sender through the label to the receiver; to itself, as a loop. */
function route({ envelope, box }: PlacedMessage, sender: Box, receiver: Box): Point[] {
  const withBadge = extended(receiver, BADGE_OVERHANG, 0);
  if (envelope.from !== envelope.delivery.node) return [exitPoint(sender, box, 2), box, exitPoint(withBadge, box, 4)];
  const [out, back] = [aside(box, sender, box, -9), aside(box, sender, box, 9)];
  return [
    exitPoint(sender, aside(box, sender, box, -34), 2),
    out,
    back,
    exitPoint(sender, aside(box, sender, box, 34), 5),
  ];
}

export const ARROWHEAD = "M2 0L-8 4.5V-4.5Z";

export function Arrowhead({ tip, from }: { readonly tip: Point; readonly from: Point }): ReactNode {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return <path d={ARROWHEAD} transform={`${translate(tip)} rotate(${degrees.toFixed()})`} className="stroke-none" />;
}

export const MessageArrow = memo(function MessageArrow({
  pendingMessage,
  sender,
  receiver,
  isMarked,
}: {
  readonly pendingMessage: PlacedMessage;
  readonly sender: Box;
  readonly receiver: Box;
  readonly isMarked: boolean;
}): ReactNode {
  const points = route(pendingMessage, sender, receiver);
  const isFaint = pendingMessage.isOld && !isMarked;
  const look =
    pendingMessage.deliverability === "ready" || isMarked ? "fill-term stroke-term" : "fill-edge stroke-edge";
  return (
    <g className={`${deliveryClass(pendingMessage.envelope.delivery)} ${look}`} opacity={isFaint ? 0.4 : 1}>
      <path d={curveThrough(points)} fill="none" strokeWidth={isMarked ? 3 : isFaint ? 1 : 1.6} />
      <Arrowhead tip={points.at(-1) as Point} from={points.at(-2) as Point} />
    </g>
  );
}, dequal);

const DELIVERABILITY_WORDS = {
  ready: "Deliver",
  held: "Held back:",
  restricted: "Excluded:",
  refused: "Would be refused:",
  dead: "Too late:",
};

interface LabelProps {
  readonly pendingMessage: PlacedMessage;
  readonly setup: ClusterSetup;
  /** Where it flies in from, if it has just been sent. */
  readonly origin: Point | null;
  readonly mark: "marked" | "violation" | null;
  readonly actions?: MessageActions;
}

/** `origin` counts only as a label appears. */
const isSameLabel = ({ origin: _a, ...before }: LabelProps, { origin: _b, ...after }: LabelProps): boolean =>
  dequal(before, after);

export const MessageLabel = memo(function MessageLabel({
  pendingMessage,
  setup,
  origin,
  mark,
  actions,
}: LabelProps): ReactNode {
  const { envelope, box, label, to, isOld, deliverability } = pendingMessage;
  const start = origin && { x: origin.x - box.x, y: origin.y - box.y };
  const group = useMotion(start && { from: start, to: { x: 0, y: 0 }, manner: "appear" });
  const names = namesOf(setup);
  const name = `${deliveryName(names, envelope.delivery)} to ${names.node(envelope.delivery.node)}`;
  return (
    <g transform={translate(box)} className={`group ${deliveryClass(envelope.delivery)}`}>
      <g
        ref={group}
        data-message={envelope.id}
        data-deliverability={deliverability}
        data-old={isOld || undefined}
        className={actions && "cursor-pointer hover:brightness-110"}
        {...(actions && {
          ...svgButton(`${DELIVERABILITY_WORDS[deliverability]} ${name}`, () => actions.deliver(pendingMessage)),
          ...previewing([envelope.delivery]),
        })}
      >
        {mark && (
          <rect
            x={-box.width / 2 - 3}
            y={-box.height / 2 - 3}
            width={box.width + 6}
            height={box.height + 6}
            rx={16}
            className={mark === "violation" ? "fill-danger" : "fill-mark"}
          />
        )}
        <Pill
          label={label}
          to={to}
          isToItself={envelope.from === envelope.delivery.node}
          isReady={deliverability === "ready"}
          isOld={isOld && !mark}
        />
      </g>
      {actions && (
        // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the mouse; the step list has the same button
        <g
          transform={`translate(${box.width / 2 - 2},-10)`}
          className="hidden cursor-pointer group-hover:block"
          onClick={() => actions.drop(envelope)}
        >
          <title>Drop this message</title>
          <circle r={8} className="fill-surface stroke-ink" />
          <path d="M-3-3l6 6m0-6l-6 6" strokeWidth={1.5} className="stroke-ink" />
        </g>
      )}
    </g>
  );
}, isSameLabel);

interface ArrivalProps {
  readonly frame: Frame;
  readonly envelope: Envelope;
  readonly from: Point;
  readonly address: string;
  readonly cardOf: CardOf;
}

/** The message of the step just taken: it reaches its receiver, bounces off it, or is lost on the way. */
export function Arrival({ frame, envelope, from, address, cardOf }: ArrivalProps): ReactNode {
  const receiver = cardOf(envelope.delivery.node);
  const isRefused = frame.outcome.type === "refused";
  const isDropped = frame.step?.kind === "drop";
  const to = isDropped
    ? { x: from.x, y: from.y + 40 }
    : between(exitPoint(receiver, from), receiver, isRefused ? 0 : 0.5);
  const group = useMotion({ from, to, manner: isRefused ? "bounce" : "vanish" });
  return (
    <g ref={group} opacity={0} data-passing className={`pointer-events-none ${deliveryClass(envelope.delivery)}`}>
      <Pill
        label={deliveryLabel(frame.cluster.sent, envelope.delivery, 0)}
        to={address}
        isToItself={envelope.from === envelope.delivery.node}
        isReady={!isRefused && !isDropped}
      />
    </g>
  );
}
