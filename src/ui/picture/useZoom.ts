import { type D3ZoomEvent, select, type ZoomTransform, zoom, zoomIdentity } from "d3";
import { type RefObject, useEffect, useMemo, useState } from "react";
import type { Size } from "../widgets/useSize";

export interface Zoom {
  readonly transform: ZoomTransform;
  readonly by: (factor: number) => void;
}

/** Wheel, pinch and drag, within the picture's own bounds. */
export function useZoom(svg: RefObject<SVGSVGElement | null>, { width, height }: Size, isEnabled: boolean): Zoom {
  const [transform, setTransform] = useState(zoomIdentity);
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([1, 4])
        .translateExtent([
          [0, 0],
          [width, height],
        ])
        .clickDistance(5)
        .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
    [width, height],
  );
  useEffect(() => {
    if (!svg.current || !isEnabled) return;
    const target = select(svg.current).call(behaviour).on("dblclick.zoom", null);
    return () => void target.call(behaviour.transform, zoomIdentity).on(".zoom", null);
  }, [svg, behaviour, isEnabled]);
  return { transform, by: (factor) => svg.current && behaviour.scaleBy(select(svg.current), factor) };
}
