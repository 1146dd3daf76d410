/** Few and fixed, so that a growing run seldom has to be drawn anew. */
const USUAL_PITCHES = [64, 52, 42, 34, 28, 23, 19, 16, 14, 12];
const WIDEST_PITCH = 96;
/** A longer run than fits at this is panned, which bounds what is drawn. */
const NARROWEST_PITCH = 0.5;
/** Room before step 0 and after the last, in pixels. */
const PADDING = 14;

/** Which steps are in view. */
export interface Viewport {
  /** Pixels from one step to the next. */
  readonly pitch: number;
  /** The step, with its fraction, at the left edge. */
  readonly origin: number;
}

export interface Extent {
  readonly steps: number;
  readonly width: number;
}

const fittingPitch = ({ steps, width }: Extent): number => (width - 2 * PADDING) / (steps + 1);

export const usualPitch = (extent: Extent): number =>
  USUAL_PITCHES.find((pitch) => pitch <= fittingPitch(extent)) ?? Math.min(...USUAL_PITCHES);

export const pitchRange = (extent: Extent): [number, number] => [
  Math.max(NARROWEST_PITCH, Math.min(fittingPitch(extent), usualPitch(extent))),
  WIDEST_PITCH,
];

/** Never shows emptiness before the start, nor after the end of a run that fills the view. */
export function bounded({ pitch, origin }: Viewport, { steps, width }: Extent): Viewport {
  return { pitch, origin: Math.max(-PADDING / pitch, Math.min(origin, steps + 1 - (width - PADDING) / pitch)) };
}

/** Pans as little as keeps the cursor clear of the edges; after a leap, centres it. */
export function following({ pitch, origin }: Viewport, cursor: number, { width }: Extent): Viewport {
  const span = width / pitch;
  const margin = span / 10;
  const isLeap = cursor < origin || cursor > origin + span * 1.2;
  return {
    pitch,
    origin: isLeap ? cursor - span / 2 : Math.max(cursor + margin - span, Math.min(origin, cursor - margin)),
  };
}
