import { cross, range } from "d3";
import type { NodeId } from "../../model/nodeSet";
import type { Size } from "../widgets/useSize";
import { aside, type Box, between, exitPoint, overlaps, type Point } from "./geometry";
import { cardBox, type PictureLayout } from "./layout";

/** A label that wants to stand near a point. */
export interface Wish extends Size {
  readonly id: string;
  readonly near: Point;
}

const LABEL_GAP = 4;
/** Room for a card’s badges, and for an arrowhead. */
const CARD_GAP = 19;

/** Where to look, nearest first. Sideways is cheaper, since labels are wide. */
const OFFSETS: readonly Point[] = cross(range(-240, 241, 12), range(-210, 211, 7), (x, y) => ({ x, y })).sort(
  (a, b) => Math.hypot(a.x * 0.7, a.y) - Math.hypot(b.x * 0.7, b.y),
);

/** Where a message would like to wait: towards its receiver and on its own side of the link, or beside its own node. */
export function restingPoint(layout: PictureLayout, from: NodeId, to: NodeId, width: number): Point {
  const [sender, receiver] = [cardBox(layout, from), cardBox(layout, to)];
  if (from !== to) {
    return aside(between(exitPoint(sender, receiver), exitPoint(receiver, sender), 0.56), sender, receiver, 16);
  }
  const reach = sender.width / 2 + width / 2 + 30;
  const outward = sender.x > layout.width / 2 + 1 ? 1 : -1;
  const x = sender.x + outward * reach;
  if (x > width / 2 && x < layout.width - width / 2) return { x, y: sender.y - 14 };
  const isLow = sender.y > layout.height / 3;
  return { x: sender.x + outward * 24, y: sender.y + (isLow ? -1 : 1.7) * (sender.height / 2 + 44) };
}

/**
 * Gives each label a place that touches no other and no node; one that finds none is left out.
 * A label keeps its `earlier` place, so that nothing jumps away from under the pointer.
 */
export function placeLabels(
  layout: Size,
  cards: readonly Box[],
  wishes: readonly Wish[],
  earlier: ReadonlyMap<string, Box>,
): Map<string, Box> {
  const placed = new Map<string, Box>();
  const taken: Box[] = [];
  const isFree = (box: Box): boolean =>
    Math.abs(box.x - layout.width / 2) + box.width / 2 < layout.width / 2 - LABEL_GAP &&
    Math.abs(box.y - layout.height / 2) + box.height / 2 < layout.height / 2 - LABEL_GAP &&
    !cards.some((card) => overlaps(box, card, CARD_GAP)) &&
    !taken.some((other) => overlaps(box, other, LABEL_GAP));
  const tryAt = ({ id, width, height }: Wish, x: number, y: number): boolean => {
    const box = { x, y, width, height };
    if (!isFree(box)) return false;
    placed.set(id, box);
    taken.push(box);
    return true;
  };
  const homeless = wishes.filter((wish) => {
    const old = earlier.get(wish.id);
    return !old || !tryAt(wish, old.x, old.y);
  });
  let failures = 0;
  for (const wish of homeless) {
    // A few failures mean that the picture is full, and searching on would only cost time.
    if (failures < 5 && !OFFSETS.some(({ x, y }) => tryAt(wish, wish.near.x + x, wish.near.y + y))) failures++;
  }
  return placed;
}
