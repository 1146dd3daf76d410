import { type D3ZoomEvent, select, zoom, zoomIdentity, zoomTransform } from "d3";
import { Minus, Plus } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useMemo } from "react";
import { IconButton } from "../../kit/IconButton";
import type { Size } from "../../kit/useSize";

interface Props {
  readonly svg: RefObject<SVGSVGElement | null>;
  readonly canvas: Size;
  readonly onZoom: (transform: string) => void;
}

/** Wheel, pinch, drag and two buttons, for a picture too crowded to read whole. */
export default function ZoomControls({ svg, canvas: { width, height }, onZoom }: Props): ReactNode {
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([1, 4])
        .translateExtent([
          [0, 0],
          [width, height],
        ])
        .clickDistance(5)
        // One finger scrolls the page until the picture is zoomed.
        .filter(function (event: MouseEvent & Partial<TouchEvent>) {
          if (this.hasAttribute("data-cutting") && event.type !== "wheel") return false;
          return !event.button && (event.touches?.length !== 1 || zoomTransform(this).k > 1);
        })
        .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => onZoom(event.transform.toString())),
    [width, height, onZoom],
  );
  useEffect(() => {
    if (!svg.current) return;
    const target = select(svg.current).call(behaviour).on("dblclick.zoom", null);
    return () => {
      target.property("__zoom", zoomIdentity).on(".zoom", null);
      onZoom("");
    };
  }, [svg, behaviour, onZoom]);
  const zoomBy = (factor: number): void => void (svg.current && behaviour.scaleBy(select(svg.current), factor));
  return (
    <div className="absolute right-1 bottom-0 z-1 flex gap-1 max-lg:*:min-h-7">
      <IconButton data-repeats icon={Minus} title="Zoom out of the cluster" onClick={() => zoomBy(1 / 1.5)} />
      <IconButton data-repeats icon={Plus} title="Zoom in on the cluster" onClick={() => zoomBy(1.5)} />
    </div>
  );
}
