import type { ReactNode } from "react";
import type { Size } from "../../kit/useSize";
import { LOOKS, type Look, type Stage } from "./looks";

const PIP_PITCH = 15;

export const cardSize = (nodes: number): Size => ({ width: nodes * PIP_PITCH + 11, height: 26 });

interface PipProps {
  readonly stage: Stage;
  readonly isSquare?: boolean;
  readonly x?: number;
}

export function Pip({ stage, isSquare, x = 0 }: PipProps): ReactNode {
  return (
    <g transform={`translate(${x})`}>
      <rect
        x={-5}
        y={-5}
        width={10}
        height={10}
        rx={isSquare ? 0 : 5}
        strokeWidth={1.3}
        strokeDasharray="none"
        className={`stroke-current ${stage === 2 ? "fill-current" : "fill-none"}`}
      />
      {stage === 1 && (
        <path d={isSquare ? "M0-5h-5v10h5z" : "M0-5a5 5 0 0 0 0 10z"} className="fill-current stroke-none" />
      )}
    </g>
  );
}

interface CardProps {
  readonly look: Look;
  readonly stages: readonly Stage[];
  readonly squares?: readonly boolean[];
}

/** A state, with one circle for each node. */
export function Card({ look, stages, squares }: CardProps): ReactNode {
  const { width, height } = cardSize(stages.length);
  return (
    <g className={LOOKS[look].card}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={height / 2} />
      {stages.map((stage, at) => (
        <Pip key={at} stage={stage} isSquare={squares?.[at]} x={(at - (stages.length - 1) / 2) * PIP_PITCH} />
      ))}
    </g>
  );
}
