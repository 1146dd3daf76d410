import type { ReactNode } from "react";
import { share } from "../../../explain/tally";
import { has, idsOf, type NodeSet } from "../../../model/nodeSet";
import { textWidth } from "../../kit/textFit";
import type { Meter } from "./cardModel";
import type { CardSize } from "./cardSizes";

interface RowProps {
  readonly label: string;
  readonly meter: Meter;
  readonly configuration: NodeSet;
  readonly card: CardSize;
}

function Row({ label, meter, configuration, card }: RowProps): ReactNode {
  const { votes, inReach = votes } = meter;
  const { padding } = card;
  const isFull = card.detail === "full";
  const ids = idsOf(configuration);
  const count = share(votes, configuration, isFull ? " of " : "/");
  const left = padding + textWidth(label.length > 5 ? label : "votes", 13) + 3;
  const room = card.width - padding - textWidth(count, 13) - 3 - left;
  const pitch = Math.min(isFull ? 22 : 14, room / Math.max(1, ids.length));
  const hasDigits = pitch >= 19;
  return (
    <>
      <text x={padding} dy="0.35em" className="fill-muted">
        {label}
      </text>
      {card.detail !== "small" &&
        ids.map((id, index) => (
          <g
            key={id}
            opacity={has(votes, id) && !has(inReach, id) ? 0.35 : 1}
            transform={`translate(${left + (room - pitch * ids.length) / 2 + pitch * (index + 0.5)})`}
          >
            <circle
              r={pitch * 0.43}
              className={has(votes, id) ? "fill-term stroke-term" : "fill-surface stroke-edge"}
            />
            {hasDigits && id < 10 && (
              <text
                dy="0.36em"
                textAnchor="middle"
                className={has(votes, id) ? "fill-surface font-semibold" : "fill-muted"}
              >
                {id}
              </text>
            )}
          </g>
        ))}
      <text
        x={card.width - padding}
        dy="0.35em"
        textAnchor="end"
        className={meter.reached.includes(configuration) && !meter.lacksQuorum ? "fill-good font-bold" : "fill-muted"}
      >
        {count}
      </text>
    </>
  );
}

/** Votes filling each configuration. They sit in a dashed tray under the card, since a restart loses them. */
export function MeterRows({ meter, card }: { readonly meter: Meter; readonly card: CardSize }): ReactNode {
  const height = meter.configurations.length * card.meterHeight;
  const label = meter.label === "pre" && card.detail === "full" ? "pre-votes" : meter.label;
  return (
    <g transform={`translate(0,${card.bodyHeight})`}>
      <rect
        x={2}
        y={-12}
        width={card.width - 4}
        height={height + 12}
        rx={9}
        strokeDasharray="4 3"
        className="fill-canvas stroke-edge"
      />
      {meter.configurations.map((configuration, row) => (
        <g key={configuration} transform={`translate(0,${(row + 0.5) * card.meterHeight})`}>
          <Row label={row === 0 ? label : "new"} meter={meter} configuration={configuration} card={card} />
        </g>
      ))}
    </g>
  );
}
