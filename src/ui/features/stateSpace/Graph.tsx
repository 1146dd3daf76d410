import { pairs, pointer } from "d3";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Exploration } from "../../../search/stateSpace/explore";
import type { State } from "../../../search/stateSpace/graph";
import type { Route } from "../../../search/stateSpace/routes";
import { useSize } from "../../kit/useSize";
import type { Point } from "../../views/picture/geometry";
import { crossOn, Drawing, dotsOf, pathOf, Ring } from "./Drawing";
import { Legend } from "./Legend";
import { afterKey, type GraphLayout, layOutGraph, nearestTo } from "./layout";
import { ALL_LOOKS, type Look, type Stages } from "./looks";
import { cardSize } from "./Marks";

interface Props {
  readonly exploration: Exploration;
  readonly looks: readonly Look[];
  readonly stages: Stages;
  /** To the state that is shown. */
  readonly route: Route;
  readonly onShow: (state: State) => void;
  readonly onGo: (state: State) => void;
}

/** How far outside a state the pointer still means it. */
const REACH = 14;

const neighboursOf = ({ incoming, outgoing }: State): number[] => [
  ...incoming.map(({ from }) => from.id),
  ...outgoing.map(({ to }) => to.id),
];

/** The run, and the way to the shown state. */
function Paths({
  layout,
  exploration: { run, isRunCut },
  route,
}: Pick<Props, "exploration" | "route"> & { readonly layout: GraphLayout }): ReactNode {
  const { target, edges } = route;
  const taken = pairs(run, ({ state: from }, { state: to }) => ({ from, to }));
  const here = run.at(-1)?.state;
  const refused = edges.filter(({ kind }) => kind === "lost");
  return (
    <svg aria-hidden fill="none" strokeLinecap="round" className="absolute inset-0 size-full will-change-transform">
      {layout.style !== "cards" && (
        <path d={pathOf(layout, [...target.incoming, ...target.outgoing])} className="stroke-ink/70" />
      )}
      <path data-path="run" d={pathOf(layout, taken)} strokeWidth={4} className="stroke-ink" />
      <path
        d={pathOf(
          layout,
          edges.filter((edge) => !refused.includes(edge)),
        )}
        strokeWidth={3}
        className="stroke-focus"
      />
      <path d={pathOf(layout, refused)} strokeWidth={3} strokeDasharray="1 7" className="stroke-focus" />
      {refused[0] && <path d={crossOn(layout, refused[0])} strokeWidth={8} className="stroke-canvas" />}
      {refused[0] && (
        <path data-path="refusal" d={crossOn(layout, refused[0])} strokeWidth={3} className="stroke-ink" />
      )}
      {layout.style !== "cards" && (
        <>
          <path
            d={dotsOf(
              layout,
              run.map(({ state }) => state),
            )}
            className="stroke-ink stroke-2"
          />
          <path
            d={dotsOf(
              layout,
              edges.map(({ to }) => to),
            )}
            className="stroke-focus stroke-2"
          />
        </>
      )}
      {here && !isRunCut && (
        <Ring layout={layout} state={here} gap={layout.style === "cards" ? 1 : 3} className="stroke-ink stroke-3" />
      )}
      <Ring layout={layout} state={target} gap={target === here ? 7 : 3} className="stroke-focus stroke-[2.5]" />
    </svg>
  );
}

export function Graph({ exploration, looks, stages, route, onShow, onGo }: Props): ReactNode {
  const { states, root } = exploration.graph;
  const container = useRef<HTMLDivElement>(null);
  const isTouch = useRef(false);
  const size = useSize(container);
  useEffect(() => container.current?.focus({ preventScroll: true }), []);
  const layout = useMemo(() => {
    const vertices = states.map((state) => ({
      depth: state.depth,
      neighbours: neighboursOf(state),
      rank: ALL_LOOKS.indexOf(looks[state.id] as Look),
    }));
    return size && layOutGraph(vertices, size, cardSize(root.cluster.nodes.length));
  }, [states, root, looks, size]);

  function stateUnder(event: MouseEvent): State | undefined {
    if (!layout) return;
    const [x, y] = pointer(event, container.current);
    const id = nearestTo(layout, { x, y }) ?? 0;
    const point = layout.points[id] as Point;
    const { width, height } = layout.mark;
    return Math.abs(point.x - x) < width / 2 + REACH && Math.abs(point.y - y) < height / 2 + REACH
      ? states[id]
      : undefined;
  }

  function hover(event: MouseEvent<HTMLElement>): void {
    const state = stateUnder(event);
    event.currentTarget.style.cursor = state && !state.isLost ? "pointer" : "";
    if (state) onShow(state);
  }

  function click(event: MouseEvent): void {
    const state = stateUnder(event);
    // A finger cannot hover, so its tap only shows the state.
    if (state) (isTouch.current || state.isLost ? onShow : onGo)(state);
  }

  function press(event: KeyboardEvent): void {
    const { target } = route;
    const next = layout && states[afterKey(layout, target.id, neighboursOf(target), event.key) ?? -1];
    if (next) onShow(next);
    else if (event.key !== "Enter") return;
    else if (!target.isLost) onGo(target);
    event.preventDefault();
  }

  return (
    <>
      <div
        ref={container}
        role="application"
        aria-label="The graph of states. Arrow keys choose a state, and Enter goes there."
        tabIndex={0}
        data-style={layout?.style}
        className="relative min-h-56 rounded-xl bg-canvas outline-edge! select-none focus-visible:outline-1 max-lg:h-[46dvh] max-lg:shrink-0 lg:flex-1"
        onPointerDown={({ pointerType }) => {
          isTouch.current = pointerType === "touch";
        }}
        onPointerMove={(event) => event.pointerType !== "touch" && hover(event)}
        onClick={click}
        onKeyDown={press}
      >
        {layout && <Drawing layout={layout} states={states} looks={looks} stages={stages} />}
        {layout && <Paths layout={layout} exploration={exploration} route={route} />}
      </div>
      <Legend style={layout?.style} exploration={exploration} looks={looks} stages={stages} />
    </>
  );
}
