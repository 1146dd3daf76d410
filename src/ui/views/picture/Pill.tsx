import type { ReactNode } from "react";
import type { Delivery } from "../../../scenario/scenario";
import { textWidth } from "../../kit/textFit";
import { termClass } from "../termColours";

export const PILL_HEIGHT = 25;

export const pillWidth = (label: string): number => textWidth(label, 13) + 14;

/** Pre-votes belong to no term, and are grey. */
export const deliveryClass = (delivery: Delivery): string => termClass("term" in delivery ? delivery.term : 0);

interface Props {
  readonly label: string;
  /** Solid if it can be delivered; else dashed. */
  readonly isReady: boolean;
}

/** A message's label, centred on the origin, in the colour of the term around it. */
export function Pill({ label, isReady }: Props): ReactNode {
  const width = pillWidth(label);
  return (
    <>
      <rect
        x={-width / 2}
        y={-PILL_HEIGHT / 2}
        width={width}
        height={PILL_HEIGHT}
        rx={PILL_HEIGHT / 2}
        strokeDasharray={isReady ? undefined : "4 3"}
        className={isReady ? "fill-term" : "fill-surface stroke-term"}
      />
      <text dy="0.35em" textAnchor="middle" className={`font-semibold ${isReady ? "fill-surface" : "fill-term"}`}>
        {label}
      </text>
    </>
  );
}
