import { memo, type ReactNode } from "react";
import type { Exploration } from "../../../search/stateSpace/explore";
import { hasRoomForEdges } from "./Drawing";
import type { GraphLayout } from "./layout";
import { ALL_LOOKS, EDGE_LOOKS, LOOKS, type Look, type Stages } from "./looks";
import { Pip } from "./Marks";

function Entry({
  title,
  width = 24,
  children,
}: {
  readonly title: string;
  readonly width?: number;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-center gap-1">
      <svg aria-hidden viewBox={`${-width / 2} -8 ${width} 16`} width={width} height={16} className="text-ink">
        {children}
      </svg>
      {title}
    </li>
  );
}

interface Props {
  readonly style?: GraphLayout["style"];
  readonly exploration: Exploration;
  readonly looks: readonly Look[];
  readonly stages: Stages;
}

/** Only what the graph has. */
export const Legend = memo(function Legend({ style, exploration: { graph, run }, looks, stages }: Props): ReactNode {
  const isChanged = graph.states.some(({ outgoing }) => outgoing.some(({ kind }) => kind === "changed"));
  const hasEdges = hasRoomForEdges(graph.states);
  const hasSquares = graph.states.some(({ cluster }) => stages.squares?.(cluster).includes(true));
  const pill = { x: -10, y: -6, width: 20, height: 12, rx: 6 };
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-3 gap-y-0.5 text-xs text-muted max-lg:order-2">
      <Entry title="now">
        <rect {...pill} className="fill-none stroke-ink stroke-2" />
      </Entry>
      {run.length > 1 && (
        <Entry title="the run so far">
          <path d="M-10 0h20" className="stroke-ink stroke-4" />
        </Entry>
      )}
      <Entry title="way to the shown state">
        <path d="M-10 0h20" className="stroke-focus stroke-3" />
      </Entry>
      {ALL_LOOKS.filter((look) => look !== "plain" && looks.includes(look)).map((look) => (
        <Entry key={look} title={LOOKS[look].title}>
          {style === "cards" ? (
            <rect {...pill} className={LOOKS[look].card} />
          ) : (
            <circle r={4.5} className={LOOKS[look].dot} />
          )}
        </Entry>
      ))}
      {isChanged && hasEdges && (
        <Entry title="step that a changed rule decides">
          <path d="M-10 0h20" className={`stroke-2 ${EDGE_LOOKS.changed}`} />
        </Entry>
      )}
      {/* Both take room, since a legend that changed its height with the style could change the style again. */}
      <li className="grid basis-full *:col-start-1 *:row-start-1">
        <ul className={`flex flex-wrap content-start gap-x-3 ${style === "cards" ? "" : "invisible"}`}>
          <li>A circle for each node, in order:</li>
          {([0, 1, 2] as const).map((stage) => (
            <Entry key={stage} title={stages.titles[stage]} width={14}>
              <Pip stage={stage} />
            </Entry>
          ))}
          {hasSquares && (
            <Entry title="holds a new state" width={14}>
              <Pip stage={0} isSquare />
            </Entry>
          )}
        </ul>
        <p className={style === "cards" ? "invisible" : ""}>
          A dot is a state, and the numbers count steps.{!hasEdges && " Only the shown state has its steps drawn."}
        </p>
      </li>
    </ul>
  );
});
