import type { Run } from "../../../engine/replay";
import { namesOf } from "../../../explain/names";
import { idsOf, type NodeId } from "../../../model/nodeSet";
import { fitName, textWidth } from "../../kit/textFit";
import type { Size } from "../../kit/useSize";

export const LABEL_SIZE = 12;
export const LABEL_ROW = 15;
/** Under the lanes: a strip for periods and notes, then the step numbers. */
export const STRIP_HEIGHT = 9;
export const AXIS_HEIGHT = 17;

const WIDEST_GAP = 56;

/** A height in which the lanes are easy to tell apart. */
export const diagramHeight = (nodes: number): number => 90 + nodes * 20;

/** The diagram from top to bottom: rows of labels, a lane for each node, the strip and the axis. */
export interface Lanes {
  readonly nodes: readonly { readonly id: NodeId; readonly name: string; readonly y: number }[];
  readonly y: (node: NodeId) => number;
  readonly gap: number;
  readonly top: number;
  readonly bottom: number;
  readonly labelRows: number;
  readonly nameSize: number;
  /** The width kept for the names. */
  readonly gutter: number;
}

export function lanesOf({ setup, params }: Pick<Run, "setup" | "params">, { width, height }: Size): Lanes {
  const ids = idsOf(params.nodes);
  const bottom = height - AXIS_HEIGHT - STRIP_HEIGHT;
  const labelRows = Math.max(1, Math.min(3, Math.floor((bottom - 4 - ids.length * 29) / LABEL_ROW)));
  const top = labelRows * LABEL_ROW + 4;
  const gap = Math.min(WIDEST_GAP, (bottom - top) / ids.length);
  const y = (node: NodeId): number => Math.round((top + bottom) / 2 + (ids.indexOf(node) - (ids.length - 1) / 2) * gap);
  const nameSize = Math.min(13, gap);
  const { node: nameOf } = namesOf(setup);
  const names = ids.map(nameOf);
  const nodes = ids.map((id) => ({
    id,
    name: fitName(nameOf(id), names, nameSize, Math.min(90, width / 6)),
    y: y(id),
  }));
  const gutter = Math.ceil(Math.max(...nodes.map(({ name }) => textWidth(name, nameSize)))) + 14;
  return { nodes, y, gap, top, bottom, labelRows, nameSize, gutter };
}

/** The lanes, with the pixels from one step to the next and the step that lies at x = 0. */
export interface Scale {
  readonly lanes: Lanes;
  readonly pitch: number;
  readonly origin: number;
}

export const xOf = ({ pitch, origin }: Scale, step: number): number => (step - origin) * pitch;

export const dotRadius = ({ lanes, pitch }: Scale): number =>
  Math.max(1.2, Math.min(4.5, pitch * 0.33, lanes.gap * 0.24));
