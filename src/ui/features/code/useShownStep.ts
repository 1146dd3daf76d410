import { useMemo } from "react";
import { advance, advanceAll } from "../../../engine/advance";
import type { Frame } from "../../../engine/frame";
import { frameBefore } from "../../../engine/replay";
import { useDocument, useView } from "../../kit/app";

export interface ShownStep {
  readonly before: Frame;
  readonly after: Frame;
  /** It is hovered, and not taken. */
  readonly isPreview: boolean;
}

/** The hovered step, or else the current one. */
export function useShownStep(): ShownStep {
  const { run, frame } = useDocument();
  const preview = useView((state) => state.preview);
  return useMemo(() => {
    const last = preview?.at(-1);
    if (!preview || !last) return { before: frameBefore(run, frame), after: frame, isPreview: false };
    const before = advanceAll(run.params, frame, preview.slice(0, -1));
    return { before, after: advance(run.params, before, last), isPreview: true };
  }, [run, frame, preview]);
}
