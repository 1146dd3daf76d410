import { useLayoutEffect, useMemo, useRef } from "react";
import type { Deliverability, PendingMessage } from "../../../analysis/pendingMessages";
import type { Frame } from "../../../engine/frame";
import { deliveryLabel } from "../../../explain/messages";
import type { Box } from "./geometry";
import { cardBox, type PictureLayout } from "./layout";
import type { PlacedMessage } from "./Messages";
import { PILL_HEIGHT, pillWidth } from "./Pill";
import { type LabelRequest, placeLabels, restingPoint } from "./placement";

const MOST_LABELS = 30;
/** Of the messages on one link that cannot be delivered now, only the newest few are drawn. */
const MOST_WAITING_PER_LINK = 2;
const RANKS: Readonly<Record<Deliverability, number>> = { ready: 0, restricted: 1, held: 1, refused: 2, dead: 3 };

function worthDrawing(recent: readonly PendingMessage[]): PendingMessage[] {
  const waiting = new Map<string, number>();
  const newestFirst = recent.toReversed().filter(({ deliverability, envelope }) => {
    if (deliverability === "ready" || deliverability === "dead") return deliverability === "ready";
    const link = `${envelope.from} ${envelope.delivery.node}`;
    waiting.set(link, (waiting.get(link) ?? 0) + 1);
    return (waiting.get(link) ?? 0) <= MOST_WAITING_PER_LINK;
  });
  return newestFirst.sort((a, b) => RANKS[a.deliverability] - RANKS[b.deliverability]).slice(0, MOST_LABELS);
}

export interface PlacedMessages {
  readonly recent: readonly PlacedMessage[];
  readonly boxes: ReadonlyMap<string, Box>;
  /** Where the labels stood in the picture before this one. */
  readonly earlier: ReadonlyMap<string, Box>;
}

/** `extra` is a further label, placed before the messages. */
export function usePlacedMessages(
  layout: PictureLayout,
  cards: readonly Box[],
  frame: Frame,
  recent: readonly PendingMessage[],
  extra: LabelRequest | null,
): PlacedMessages {
  const memory = useRef<{ layout: PictureLayout; boxes: ReadonlyMap<string, Box> }>(null);
  const placed = useMemo((): PlacedMessages => {
    const earlier = memory.current?.layout === layout ? memory.current.boxes : new Map<string, Box>();
    const labelled = worthDrawing(recent).map((pendingMessage) => ({
      ...pendingMessage,
      label:
        (pendingMessage.deliverability === "held" ? "‖ " : "") +
        deliveryLabel(frame.cluster.sent, pendingMessage.envelope.delivery, layout.card.detail === "full" ? 6 : 0),
    }));
    const requests = labelled.map(({ envelope, label }): LabelRequest => {
      const width = pillWidth(label);
      return {
        id: envelope.id,
        width,
        height: PILL_HEIGHT,
        near: restingPoint(layout, envelope, width),
        ends: [cardBox(layout, envelope.from), cardBox(layout, envelope.delivery.node)],
      };
    });
    const boxes = placeLabels(layout, cards, extra ? [extra, ...requests] : requests, earlier);
    const withBoxes = labelled.flatMap((pendingMessage) => {
      const box = boxes.get(pendingMessage.envelope.id);
      return box ? [{ ...pendingMessage, box }] : [];
    });
    return { recent: withBoxes.reverse(), boxes, earlier };
  }, [layout, cards, frame, recent, extra]);
  useLayoutEffect(() => {
    memory.current = { layout, boxes: placed.boxes };
  }, [layout, placed]);
  return placed;
}
