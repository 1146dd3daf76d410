import { max, median, scaleSymlog } from "d3";
import type { ReactNode } from "react";

const WIDTH = 280;
const LEFT = 6;
const RIGHT = 16;
const ROW_HEIGHT = 36;
const ROWS = ["Defaults", "Yours"] as const;

interface Props {
  readonly title: string;
  /** The defaults' results, then the current settings'. A null never finished, and is left out. */
  readonly rows: readonly (readonly (number | null)[])[];
  /** From 0, in roughly equal ratios. */
  readonly ticks: readonly number[];
  readonly name: (value: number) => string;
}

/** A dot for each seed on a logarithmic axis, with a bar at the median. */
export function StripChart({ title, rows, ticks, name }: Props): ReactNode {
  const finished = rows.map((row) => row.filter((value) => value !== null));
  const highest = max(finished.flat()) ?? 0;
  const end = ticks.slice(2).find((tick) => tick >= highest) ?? highest;
  const x = scaleSymlog([0, end], [LEFT, WIDTH - RIGHT]).constant((ticks[1] ?? 1) / 2);
  const summaries = finished.map((values) =>
    values.length === 0 ? "none finished" : `median ${name(median(values) ?? 0)}, worst ${name(max(values) ?? 0)}`,
  );
  const bottom = ROWS.length * ROW_HEIGHT;
  return (
    <figure>
      <figcaption className="font-medium">{title}</figcaption>
      <svg
        role="img"
        aria-label={ROWS.map((row, index) => `${row}: ${summaries[index]}.`).join(" ")}
        viewBox={`0 0 ${WIDTH} ${bottom + 16}`}
        fontSize={11}
        className="w-full max-w-sm"
      >
        <path d={`M${LEFT} ${bottom}H${WIDTH - RIGHT}`} className="stroke-edge" />
        {ticks
          .filter((tick) => tick <= end)
          .map((tick) => (
            <g key={tick} transform={`translate(${x(tick)},${bottom})`}>
              <path d="M0 0v3" className="stroke-edge" />
              <text y={14} textAnchor="middle" className="fill-muted">
                {tick === 0 ? 0 : name(tick)}
              </text>
            </g>
          ))}
        {ROWS.map((row, index) => {
          const values = finished[index] ?? [];
          const dots = values.map((value, seed) => `M${x(value).toFixed(1)} ${19 + ((seed * 5) % 13)}h0`).join("");
          return (
            <g key={row} transform={`translate(0,${index * ROW_HEIGHT})`}>
              <text y={12} fontSize={12} className="fill-muted">
                <tspan className="fill-ink font-medium">{row}:</tspan> {summaries[index]}
              </text>
              <path
                d={dots}
                strokeWidth={3}
                strokeLinecap="round"
                className={index === 0 ? "stroke-edge" : "stroke-focus"}
              />
              {values.length > 0 && (
                <path d={`M${x(median(values) ?? 0)} 16v18`} strokeWidth={2} className="stroke-ink" />
              )}
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
