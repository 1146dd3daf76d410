import { type DOMAttributes, type PointerEvent, useRef } from "react";
import type { Point } from "../picture/geometry";

const DRAG_THRESHOLD = 5;

interface Gestures {
  readonly scrub: (point: Point) => void;
  /** A press and release that did not move. */
  readonly tap: (point: Point) => void;
  readonly hover: (point: Point | null) => void;
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** A finger scrubs only once it moves sideways or lifts, since it may be scrolling the page or starting a pinch. */
export function useScrubbing({ scrub, tap, hover }: Gestures): DOMAttributes<HTMLElement> {
  const press = useRef<{ x: number; isDrag: boolean } | null>(null);
  return {
    onPointerDown(event) {
      const isPlain = event.isPrimary && event.button === 0 && !event.shiftKey;
      press.current = isPlain ? { x: event.clientX, isDrag: false } : null;
      hover(null);
      if (isPlain) event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      if (!press.current) return hover(event.pointerType === "mouse" && !event.buttons ? pointOf(event) : null);
      press.current.isDrag ||= Math.abs(event.clientX - press.current.x) > DRAG_THRESHOLD;
      if (press.current.isDrag) scrub(pointOf(event));
    },
    onPointerUp(event) {
      if (press.current && !press.current.isDrag) tap(pointOf(event));
      press.current = null;
    },
    onPointerCancel() {
      press.current = null;
    },
    onPointerLeave: () => hover(null),
  };
}
