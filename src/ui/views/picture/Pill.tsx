import type { ReactNode } from "react";
import { namesOf } from "../../../explain/names";
import type { NodeId } from "../../../model/nodeSet";
import type { ClusterSetup, Delivery } from "../../../scenario/scenario";
import { fitName, textWidth } from "../../kit/textFit";
import { termClass } from "../termColours";

export const PILL_HEIGHT = 25;

const ADDRESS_SIZE = 13;
export const ARROW = "M0 0h8m-3.5-3.5l3.5 3.5l-3.5 3.5";
const LOOP = "M1 3.5h3.5a3.2 3.2 0 0 0 0-6.4H0m2.5-2.5l-2.5 2.5l2.5 2.5";

/** Each node's name, as short as a label needs it. */
export function addressesOf(setup: ClusterSetup): Map<NodeId, string> {
  const { node } = namesOf(setup);
  const all = setup.nodes.map(({ id }) => node(id));
  return new Map(setup.nodes.map(({ id }) => [id, fitName(node(id), all, ADDRESS_SIZE, 44)]));
}

const addressWidth = (to: string): number => textWidth(to, ADDRESS_SIZE) + 19;

export const pillWidth = (label: string, to: string): number => textWidth(label, 13) + 12 + addressWidth(to);

interface PillParts {
  readonly width: number;
  readonly labelX: number;
  /** The receiver's end. `x` is its left edge, from which `arrowX` and `addressX` count. */
  readonly tab: Readonly<Record<"x" | "width" | "height" | "arrowX" | "addressX", number>>;
}

/** Where the parts of a pill go, from its centre. */
export function pillParts(label: string, to: string): PillParts {
  const [width, tab] = [pillWidth(label, to), addressWidth(to)];
  return {
    width,
    labelX: 1 - tab / 2,
    tab: { x: width / 2 - tab - 2.5, width: tab, height: 20, arrowX: 4, addressX: 14.5 },
  };
}

/** Pre-votes belong to no term, and are grey. */
export const deliveryClass = (delivery: Delivery): string => termClass("term" in delivery ? delivery.term : 0);

interface Props {
  readonly label: string;
  /** The receiver, from `addressesOf`. */
  readonly to: string;
  readonly isToItself?: boolean;
  /** Filled if it can be delivered; else dashed. */
  readonly isReady: boolean;
  /** Pale, so that it does not compete with the disks. */
  readonly isOld?: boolean;
}

/** A message's label and its receiver, centred on the origin, in the colour of the term around it. */
export function Pill({ label, to, isToItself, isReady, isOld }: Props): ReactNode {
  const { width, labelX, tab } = pillParts(label, to);
  const isSolid = isReady && !isOld;
  const outline = isOld ? "fill-canvas stroke-term/45" : "fill-surface stroke-term";
  return (
    <g className={isOld ? "" : "font-semibold"}>
      <rect
        x={-width / 2}
        y={-PILL_HEIGHT / 2}
        width={width}
        height={PILL_HEIGHT}
        rx={PILL_HEIGHT / 2}
        strokeDasharray={isReady ? undefined : "4 3"}
        className={isSolid ? "fill-term" : isReady ? "fill-term-soft stroke-term/45" : outline}
      />
      <text x={labelX} dy="0.35em" textAnchor="middle" className={isSolid ? "fill-surface" : "fill-term"}>
        {label}
      </text>
      <g transform={`translate(${tab.x})`}>
        {isSolid && (
          <rect
            y={-tab.height / 2}
            width={tab.width}
            height={tab.height}
            rx={tab.height / 2}
            className="fill-surface"
          />
        )}
        <path
          d={isToItself ? LOOP : ARROW}
          transform={`translate(${tab.arrowX})`}
          strokeWidth={1.5}
          strokeLinecap="round"
          strokeLinejoin="round"
          className="fill-none stroke-term"
        />
        <text x={tab.addressX} dy="0.35em" fontSize={ADDRESS_SIZE} className="fill-term">
          {to}
        </text>
      </g>
    </g>
  );
}
