import type { ReactNode } from "react";
import type { Size } from "../../kit/useSize";
import { LOOKS, type Look, type Stage } from "./looks";

const PIP_PITCH = 15;

export const cardSize = (nodes: number): Size => ({ width: nodes * PIP_PITCH + 11, height: 26 });

export function Pip({ stage, x = 0 }: { readonly stage: Stage; readonly x?: number }): ReactNode {
  return (
    <g transform={`translate(${x})`}>
      <circle
        r={5}
        strokeWidth={1.3}
        className={`stroke-current ${stage === 2 ? "fill-current" : "fill-none"}`}
        strokeDasharray="none"
      />
      {stage === 1 && <path d="M0-5a5 5 0 0 0 0 10z" className="fill-current stroke-none" />}
    </g>
  );
}

/** A state, with one circle for each node. */
export function Card({ look, stages }: { readonly look: Look; readonly stages: readonly Stage[] }): ReactNode {
  const { width, height } = cardSize(stages.length);
  return (
    <g className={LOOKS[look].card}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={height / 2} />
      {stages.map((stage, at) => (
        <Pip key={at} stage={stage} x={(at - (stages.length - 1) / 2) * PIP_PITCH} />
      ))}
    </g>
  );
}
