import { groups, least, max, mean, range, sum } from "d3";
import type { Size } from "../../kit/useSize";
import type { Point } from "../../views/picture/geometry";

/** A state, as far as the layout cares. Neighbours are positions in the list of vertices. */
export interface Vertex {
  readonly depth: number;
  readonly neighbours: readonly number[];
  /** Where a layer is too full for one line, equal ranks are kept together. */
  readonly rank: number;
}

export interface GraphLayout {
  /** `cards` have room for a mark per node. `dots` stand in one line per layer, and `blocks` of dots in several. */
  readonly style: "cards" | "dots" | "blocks";
  /** Of one state. */
  readonly mark: Size;
  /** Depth runs down, not to the right. */
  readonly isUpright: boolean;
  readonly points: readonly Point[];
  /** Each layer's vertices in order, and where its number goes. */
  readonly layers: readonly { readonly depth: number; readonly members: readonly number[]; readonly label: Point }[];
}

const AXIS = 22;
const MARGIN = 8;
const SWEEPS = 4;
const SMALLEST_IN_LINE = 6;

/** The barycentre heuristic: sweeps to and fro, and moves each vertex to the mean of its neighbours. */
function untangle(vertices: readonly Vertex[], layers: readonly number[][]): void {
  const offsets = vertices.map(() => 0);
  const note = (layer: readonly number[]): void => {
    for (const [at, id] of layer.entries()) offsets[id] = at - (layer.length - 1) / 2;
  };
  layers.forEach(note);
  for (const sweep of range(2 * SWEEPS + 1)) {
    const side = sweep % 2 ? 1 : -1;
    for (const layer of side > 0 ? layers.toReversed() : layers) {
      for (const id of layer) {
        const { depth, neighbours } = vertices[id] as Vertex;
        const fixed = neighbours.filter((other) => vertices[other]?.depth === depth + side);
        offsets[id] = mean(fixed, (other) => offsets[other]) ?? (offsets[id] as number);
      }
      note(layer.sort((a, b) => (offsets[a] as number) - (offsets[b] as number)));
    }
  }
}

/** How many lines each layer takes at a pitch. Smaller layers are shorter as well as thinner, which shows their size. */
function linesAt(counts: readonly number[], pitch: number, breadth: number): number[] {
  const fullest = max(counts) ?? 1;
  const lines = Math.ceil(fullest / Math.max(1, Math.floor(breadth / pitch)));
  return counts.map((count) => Math.ceil(lines * Math.sqrt(count / fullest)));
}

/** Places the vertices by depth within `size`. `card` is the size that a card would like. */
export function layOutGraph(vertices: readonly Vertex[], size: Size, card: Size): GraphLayout {
  const isUpright = size.width < 560;
  const turned = ({ width, height }: Size): [number, number] => (isUpright ? [height, width] : [width, height]);
  const length = turned(size)[0] - 2 * MARGIN;
  const breadth = turned(size)[1] - AXIS - MARGIN;
  const byDepth = groups(range(vertices.length), (id) => vertices[id]?.depth ?? 0).sort(([a], [b]) => a - b);
  const layers = byDepth.map(([, members]) => members);
  untangle(vertices, layers);
  const counts = layers.map((layer) => layer.length);
  const fullest = max(counts) ?? 1;

  const [cardLength, cardBreadth] = turned(card);
  const scale = Math.min(1.35, length / layers.length / (cardLength + 22), breadth / fullest / (cardBreadth + 5));
  const inLine = Math.min(20, breadth / fullest, length / layers.length);
  const style = scale >= 0.75 ? "cards" : inLine >= SMALLEST_IN_LINE ? "dots" : "blocks";
  const fits = (tried: number): boolean =>
    (sum(linesAt(counts, tried, breadth)) + 1.5 * layers.length) * tried <= length;
  const pitch = style === "blocks" ? (range(14, 1, -0.25).find(fits) ?? 1) : inLine;
  const lines = style === "blocks" ? linesAt(counts, pitch, breadth) : counts.map(() => 1);
  const spacingOf = (count: number): number => {
    if (style === "blocks") return pitch;
    // Dots of a small layer are spread out, to part their edges.
    return Math.min(breadth / (style === "dots" ? Math.sqrt(count * fullest) : fullest), cardBreadth * scale + 64, 130);
  };
  const gap = (length - sum(lines) * pitch) / layers.length;

  const pointAt = (along: number, across: number): Point =>
    isUpright ? { x: across, y: along } : { x: along, y: across };
  const points: Point[] = [];
  let edge = MARGIN + gap / 2;
  const placed = byDepth.map(([depth, members], at) => {
    const thickness = lines[at] as number;
    if (style === "blocks") members.sort((a, b) => (vertices[a]?.rank ?? 0) - (vertices[b]?.rank ?? 0));
    const middle = (Math.ceil(members.length / thickness) - 1) / 2;
    for (const [place, id] of members.entries()) {
      const across = AXIS + breadth / 2 + (Math.floor(place / thickness) - middle) * spacingOf(members.length);
      points[id] = pointAt(edge + ((place % thickness) + 0.5) * pitch, across);
    }
    const label = pointAt(edge + (thickness * pitch) / 2, AXIS / 2);
    edge += thickness * pitch + gap;
    return { depth, members, label };
  });
  const dot = { width: 0.8 * pitch, height: 0.8 * pitch };
  const mark = style === "cards" ? { width: card.width * scale, height: card.height * scale } : dot;
  return { style, mark, isUpright, points, layers: placed };
}

export function nearestTo({ points }: GraphLayout, { x, y }: Point, among = range(points.length)): number | undefined {
  return least(among, (id) => Math.hypot((points[id] as Point).x - x, (points[id] as Point).y - y));
}

/** Where an arrow key leads: along the layer, or to the next one, by an edge if there is one. */
export function afterKey(
  layout: GraphLayout,
  id: number,
  neighbours: readonly number[],
  key: string,
): number | undefined {
  const [back, on, before, after] = layout.isUpright
    ? ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]
    : ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
  const at = layout.layers.findIndex(({ members }) => members.includes(id));
  if (key === before || key === after) {
    const members = layout.layers[at]?.members ?? [];
    return members[members.indexOf(id) + (key === after ? 1 : -1)] ?? id;
  }
  if (key !== back && key !== on) return undefined;
  const members = layout.layers[at + (key === on ? 1 : -1)]?.members ?? [];
  const linked = members.filter((other) => neighbours.includes(other));
  return nearestTo(layout, layout.points[id] as Point, linked.length > 0 ? linked : [...members]) ?? id;
}
