import { type D3ZoomEvent, select, zoom, zoomIdentity } from "d3";
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { bounded, type Extent, following, pitchRange, usualPitch, type Viewport } from "./viewport";

export interface Zooming {
  /** About the cursor. */
  readonly zoomBy: (factor: number) => void;
  /** Shows the whole run; if it already does, goes back to the usual scale. */
  readonly toggleWhole: () => void;
}

/** The user's last zoom or pan. It gives way as soon as the cursor moves out of it. */
interface Choice {
  readonly pitch: number | "usual" | "whole";
  readonly origin: number;
}

const isSideways = (event: WheelEvent): boolean => event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);

/** A plain drag scrubs, so d3 gets the wheel, two fingers, and a drag with Shift or the middle button. */
function isZoomGesture(event: Event): boolean {
  if (event instanceof WheelEvent) return !isSideways(event);
  if (event instanceof MouseEvent) return event.type === "mousedown" && (event.shiftKey || event.button === 1);
  return (event as TouchEvent).touches.length > 1;
}

/** `left` is where, within the surface, the steps begin. */
export function useViewport(
  surface: RefObject<HTMLElement | null>,
  left: number,
  extent: Extent,
  cursor: number,
  startsWhole: boolean,
): Viewport & Zooming {
  const [choice, setChoice] = useState<Choice>({ pitch: startsWhole ? "whole" : "usual", origin: 0 });
  const shown = useRef<{ choice: Choice; cursor: number; width: number; viewport: Viewport } | null>(null);
  const [narrowest, widest] = pitchRange(extent);
  const wanted = choice.pitch === "usual" ? usualPitch(extent) : choice.pitch === "whole" ? narrowest : choice.pitch;
  const pitch = Math.max(narrowest, Math.min(widest, wanted));

  const before = shown.current;
  const kept = { pitch, origin: before?.choice === choice ? before.viewport.origin : choice.origin };
  const follows = before?.cursor !== cursor || before.width !== extent.width;
  const viewport = bounded(follows ? following(kept, cursor, extent) : kept, extent);

  const behaviour = useMemo(() => zoom<HTMLElement, unknown>().filter(isZoomGesture), []);
  useLayoutEffect(() => {
    shown.current = { choice, cursor, width: extent.width, viewport };
    behaviour.scaleExtent([narrowest, widest]);
    const transform = zoomIdentity.translate(left - viewport.origin * pitch, 0).scale(pitch);
    select(surface.current).property("__zoom", transform);
  });

  const onZoom = useEffectEvent(({ transform: { k, x } }: D3ZoomEvent<HTMLElement, unknown>) =>
    setChoice({ pitch: k, origin: (left - x) / k }),
  );
  useEffect(() => {
    if (!surface.current) return;
    const target = select(surface.current).call(behaviour.on("zoom", onZoom));
    const pan = (event: WheelEvent): void => {
      if (!isSideways(event)) return;
      event.preventDefault();
      behaviour.translateBy(target, -(event.deltaX || event.deltaY) / (shown.current?.viewport.pitch ?? 1), 0);
    };
    target.on("wheel.pan", pan, { passive: false });
    return () => void target.on(".zoom .pan", null);
  }, [surface, behaviour]);

  return {
    ...viewport,
    zoomBy(factor) {
      const next = Math.max(narrowest, Math.min(widest, pitch * factor));
      const pivot = Math.max(viewport.origin, Math.min(cursor, viewport.origin + extent.width / pitch));
      setChoice({ pitch: next, origin: pivot - ((pivot - viewport.origin) * pitch) / next });
    },
    toggleWhole() {
      const next = pitch > narrowest ? narrowest : usualPitch(extent);
      setChoice({ pitch: pitch > narrowest ? "whole" : "usual", origin: cursor - extent.width / next / 2 });
    },
  };
}
