import type { Frame } from "../../../engine/frame";
import { holderOf, machinesOf, type Presence } from "../../../engine/network";
import { idsOf, type NodeId, type NodeSet } from "../../../model/nodeSet";
import type { Size } from "../../kit/useSize";
import { type CardSize, COMPACT, FULL, SMALL } from "./cardSizes";
import { type Box, overlaps, type Point } from "./geometry";

/** The role and the tags straddle a card's top and bottom edges by this much. */
export const BADGE_OVERHANG = 11;

/** Where the nodes stand, in the picture's own units. It changes with the nodes and the screen, and with no other step. */
export interface PictureLayout extends Size {
  readonly card: CardSize;
  /** Those that have a card. */
  readonly nodes: readonly NodeId[];
  /** Each node's room: its card at its tallest, with its badges. */
  readonly places: ReadonlyMap<NodeId, Box>;
}

const MARGIN = 10;
const CARD_GAP = 20;

/** Points around a rounded ring, anticlockwise from the top, spaced evenly as measured in cards. */
function ring(count: number, room: Size, card: Size): Point[] {
  const indexes = [...Array(count).keys()];
  if (count <= 2) return indexes.map((index) => (room.width > room.height ? { x: index, y: 0 } : { x: 0, y: index }));
  if (count === 4) return indexes.map((index) => ({ x: index >> 1, y: index % 3 === 0 ? 0 : 1 }));
  // The more cards, the squarer the ring, so that they use the corners.
  const power = count > 8 ? 6 : count > 5 ? 3 : 2;
  const outline = Array.from({ length: 721 }, (_, half) => {
    const [x, y] = [-Math.sin((half * Math.PI) / 360), -Math.cos((half * Math.PI) / 360)];
    const radius = (Math.abs(x) ** power + Math.abs(y) ** power) ** (-1 / power);
    return { x: (radius * x * room.width) / card.width, y: (radius * y * room.height) / card.height };
  });
  let total = 0;
  const lengths = outline.slice(1).map((to, index) => {
    const from = outline[index] as Point;
    total += Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y));
    return total;
  });
  const nth = (index: number): Point =>
    outline[lengths.findIndex((length) => length >= (total * index) / count)] as Point;
  // One half mirrors the other, so that rounding cannot tilt the ring.
  return indexes.map((index) => {
    if (2 * index === count) return { x: 0, y: nth(index).y };
    return 2 * index < count ? nth(index) : { x: -nth(count - index).x, y: nth(count - index).y };
  });
}

function placesWithin(count: number, canvas: Size, card: Size): Box[] {
  // Few cards on a wide screen stay near enough to be seen together.
  const room = {
    width: Math.min(canvas.width - 2 * MARGIN, 380 + 150 * count) - card.width,
    height: canvas.height - 2 * MARGIN - card.height,
  };
  const points = ring(count, room, card);
  const rescale = (axis: "x" | "y", centre: number, length: number): ((value: number) => number) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value) => (low === high ? centre : centre + length * ((value - low) / (high - low) - 0.5));
  };
  const x = rescale("x", canvas.width / 2, room.width);
  const y = rescale("y", canvas.height / 2, room.height);
  return points.map((point) => ({ x: x(point.x), y: y(point.y), ...card }));
}

/** The largest scale, from `start` down, at which the cards stand apart with room for messages between them. */
function fitted(ids: readonly NodeId[], screen: Size, card: CardSize, start: number): PictureLayout {
  const room = { width: card.width, height: card.bodyHeight + 2 * card.meterHeight + 2 * BADGE_OVERHANG };
  const gap = ids.length > 5 ? CARD_GAP / 4 : CARD_GAP;
  for (let scale = start; ; scale *= 0.97) {
    const canvas = { width: screen.width / scale, height: screen.height / scale };
    const boxes = placesWithin(ids.length, canvas, room);
    if (boxes.every((box, index) => boxes.slice(0, index).every((other) => !overlaps(box, other, gap)))) {
      return { ...canvas, card, nodes: ids, places: new Map(ids.map((id, index) => [id, boxes[index] as Box])) };
    }
  }
}

/** Below this scale a card's words are hard to read, and a smaller card with fewer of them does better. */
export const LEGIBLE_SCALE = 0.76;

export function layOut(ids: readonly NodeId[], screen: Size): PictureLayout {
  const isTight = screen.width < 560 || screen.height < 330;
  // With many nodes, a large screen is better spent on the room between them.
  const largest = ids.length > 5 ? 1.42 : 1.7;
  const least = isTight ? { width: 400, height: 300 } : { width: 740, height: 410 };
  const scaleFor = ({ width, height }: Size): number => Math.min(screen.width / width, screen.height / height);
  // Beside a lesson's words the picture is nearly square. There, a few nodes find room for messages in its height.
  const upright = !isTight && ids.length <= 4 ? scaleFor({ width: 620, height: 450 }) : 0;
  const start = Math.min(largest, Math.max(scaleFor(least), upright));
  const usual = fitted(ids, screen, ids.length > 4 || isTight ? COMPACT : FULL, start);
  return screen.width / usual.width >= LEGIBLE_SCALE ? usual : fitted(ids, screen, SMALL, 0.85);
}

/** A card for each machine. The id of a replaced disk has its successor's place, and a spare the middle. */
export function layOutMachines(all: NodeSet, network: Presence, screen: Size): PictureLayout {
  const layout = layOut(machinesOf(network, all), screen);
  const middle = { x: layout.width / 2, y: layout.height / 2, width: 0, height: 0 };
  return {
    ...layout,
    places: new Map(idsOf(all).map((id) => [id, layout.places.get(holderOf(network, id)) ?? middle])),
  };
}

/** A node's card as drawn with so many rows of votes. It hangs from the top of the node's room. */
export function cardBox({ card, places }: PictureLayout, node: NodeId, meterRows = 0): Box {
  const place = places.get(node);
  if (!place) throw new RangeError(`The picture has no node ${node}`);
  const height = card.bodyHeight + meterRows * card.meterHeight;
  return { x: place.x, y: place.y - place.height / 2 + BADGE_OVERHANG + height / 2, width: card.width, height };
}

declare module "../../kit/feature" {
  interface SlotProps {
    /** Inside the main picture's SVG, above the nodes. */
    picture: { readonly layout: PictureLayout };
    /** While a safety view is open: inside that SVG, beneath the nodes, whose cards then have nothing under them. */
    safetyDrawing: { readonly layout: PictureLayout; readonly frame: Frame };
    /** Its words and controls. */
    safetyCaption: object;
  }
}
