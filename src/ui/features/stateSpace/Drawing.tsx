import { groups, linkHorizontal, linkVertical, sum } from "d3";
import { memo, type ReactNode } from "react";
import type { Edge, State } from "../../../search/stateSpace/graph";
import { type Point, translate } from "../../views/picture/geometry";
import type { GraphLayout } from "./layout";
import { EDGE_LOOKS, LOOKS, type Look, type Stages } from "./looks";
import { Card, cardSize } from "./Marks";

const pointOf = ({ points }: GraphLayout, { id }: State): Point => points[id] as Point;

/** One path for many edges, each from the rim of a state to the rim of the next. */
export function pathOf(layout: GraphLayout, edges: readonly Pick<Edge, "from" | "to">[]): string {
  const { isUpright, mark } = layout;
  const link = (isUpright ? linkVertical : linkHorizontal)();
  const rim = (state: State, side: number): [number, number] => {
    const { x, y } = pointOf(layout, state);
    return isUpright ? [x, y + (side * mark.height) / 2] : [x + (side * mark.width) / 2, y];
  };
  return edges
    .map(({ from, to }) => {
      const [source, target] = [rim(from, to.depth < from.depth ? -1 : 1), rim(to, to.depth > from.depth ? -1 : 1)];
      return layout.style === "cards" ? link({ source, target }) : `M${source}L${target}`;
    })
    .join("");
}

/** A cross half-way along an edge. */
export function crossOn(layout: GraphLayout, { from, to }: Edge): string {
  const [a, b] = [pointOf(layout, from), pointOf(layout, to)];
  return `M${(a.x + b.x) / 2 - 6},${(a.y + b.y) / 2 - 6}l12,12m0,-12l-12,12`;
}

export function Ring({
  layout,
  state,
  gap,
  className,
}: {
  readonly layout: GraphLayout;
  readonly state: State;
  readonly gap: number;
  readonly className: string;
}): ReactNode {
  const { x, y } = pointOf(layout, state);
  const [width, height] = [layout.mark.width + 2 * gap, layout.mark.height + 2 * gap];
  return (
    <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={height / 2} className={className} />
  );
}

export function dotsOf(layout: GraphLayout, states: readonly State[]): string {
  const r = layout.mark.width / 2 - 0.5;
  return states
    .map((state) => {
      const { x, y } = pointOf(layout, state);
      return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
    })
    .join("");
}

interface Props {
  readonly layout: GraphLayout;
  readonly states: readonly State[];
  readonly looks: readonly Look[];
  readonly stages: Stages;
}

const MOST_EDGES = 1000;

/** More would hide the states, so then only the shown state has its edges. */
export const hasRoomForEdges = (states: readonly State[]): boolean =>
  sum(states, ({ outgoing }) => outgoing.length) <= MOST_EDGES;

/** All that stays while the pointer moves. */
export const Drawing = memo(function Drawing({ layout, states, looks, stages }: Props): ReactNode {
  const { style, layers, mark } = layout;
  const edges = hasRoomForEdges(states) ? states.flatMap(({ outgoing }) => outgoing) : [];
  const labelled = Math.ceil(layers.length / 20);
  return (
    <svg aria-hidden className="absolute inset-0 size-full">
      {layers.map(
        ({ depth, label }, at) =>
          at % labelled === 0 && (
            <text key={depth} {...label} dy="0.35em" textAnchor="middle" className="fill-muted text-xs tabular-nums">
              {depth}
              {depth === 0 && style !== "blocks" && !layout.isUpright && layers.length < 14 && " steps"}
            </text>
          ),
      )}
      {groups(edges, ({ kind }) => kind).map(([kind, alike]) => (
        <path
          key={kind}
          d={pathOf(layout, alike)}
          fill="none"
          strokeWidth={style === "cards" ? 1.3 : 0.6}
          className={EDGE_LOOKS[kind]}
        />
      ))}
      {style === "cards"
        ? states.map((state) => (
            <g
              key={state.id}
              data-look={looks[state.id]}
              transform={`${translate(pointOf(layout, state))} scale(${mark.height / cardSize(1).height})`}
            >
              <Card
                look={looks[state.id] as Look}
                stages={stages.of(state.cluster)}
                squares={stages.squares?.(state.cluster)}
              />
            </g>
          ))
        : groups(states, ({ id }) => looks[id] as Look).map(([look, alike]) => (
            <path key={look} data-look={look} d={dotsOf(layout, alike)} className={LOOKS[look].dot} />
          ))}
    </svg>
  );
});
