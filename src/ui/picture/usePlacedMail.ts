import { useLayoutEffect, useMemo, useRef } from "react";
import { deliveryLabel } from "../../explain/messages";
import type { Frame } from "../../scenario/run/frame";
import type { Parcel, Prospect } from "../../scenario/run/mail";
import type { Box } from "./geometry";
import { cardBox, type PictureLayout } from "./layout";
import type { PlacedParcel } from "./Messages";
import { PILL_HEIGHT, pillWidth } from "./Pill";
import { placeLabels, restingPoint, type Wish } from "./placement";

const MOST_LABELS = 30;
/** Of the messages on one link that cannot be delivered now, only the newest few are drawn. */
const MOST_WAITING_PER_LINK = 2;
const RANKS: Readonly<Record<Prospect, number>> = { ready: 0, excluded: 1, held: 1, refused: 2, dead: 3 };

function worthDrawing(parcels: readonly Parcel[]): Parcel[] {
  const waiting = new Map<string, number>();
  const newestFirst = parcels.toReversed().filter(({ prospect, flight }) => {
    if (prospect === "ready" || prospect === "dead") return prospect === "ready";
    const link = `${flight.from} ${flight.delivery.node}`;
    waiting.set(link, (waiting.get(link) ?? 0) + 1);
    return (waiting.get(link) ?? 0) <= MOST_WAITING_PER_LINK;
  });
  return newestFirst.sort((a, b) => RANKS[a.prospect] - RANKS[b.prospect]).slice(0, MOST_LABELS);
}

export interface PlacedMail {
  readonly parcels: readonly PlacedParcel[];
  readonly boxes: ReadonlyMap<string, Box>;
  /** Where the labels stood in the picture before this one. */
  readonly earlier: ReadonlyMap<string, Box>;
}

/** `extra` is a further label, placed before the messages. */
export function usePlacedMail(
  layout: PictureLayout,
  cards: readonly Box[],
  frame: Frame,
  parcels: readonly Parcel[],
  extra: Wish | null,
): PlacedMail {
  const memory = useRef<{ layout: PictureLayout; boxes: ReadonlyMap<string, Box> }>(null);
  const placed = useMemo((): PlacedMail => {
    const earlier = memory.current?.layout === layout ? memory.current.boxes : new Map<string, Box>();
    const labelled = worthDrawing(parcels).map((parcel) => ({
      ...parcel,
      label:
        (parcel.prospect === "held" ? "‖ " : "") +
        deliveryLabel(frame.cluster.sent, parcel.flight.delivery, layout.card.detail === "full" ? 6 : 0),
    }));
    const wishes = labelled.map(({ flight, label }): Wish => {
      const width = pillWidth(label);
      return {
        id: flight.id,
        width,
        height: PILL_HEIGHT,
        near: restingPoint(layout, flight, width),
        ends: [cardBox(layout, flight.from), cardBox(layout, flight.delivery.node)],
      };
    });
    const boxes = placeLabels(layout, cards, extra ? [extra, ...wishes] : wishes, earlier);
    const withBoxes = labelled.flatMap((parcel) => {
      const box = boxes.get(parcel.flight.id);
      return box ? [{ ...parcel, box }] : [];
    });
    return { parcels: withBoxes.reverse(), boxes, earlier };
  }, [layout, cards, frame, parcels, extra]);
  useLayoutEffect(() => {
    memory.current = { layout, boxes: placed.boxes };
  }, [layout, placed]);
  return placed;
}
