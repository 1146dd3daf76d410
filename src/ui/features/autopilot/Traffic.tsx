import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { Session } from "../../../autopilot/session";
import { app } from "../../kit/app";
import { useSize } from "../../kit/useSize";
import { drawFlights, FILLS } from "./drawFlights";
import { flightsOf, type Scene } from "./flights";

interface Props extends Scene {
  readonly session: Session;
}

/** A canvas cannot use the theme's classes, so it takes its colours from these. */
const SWATCHES = FILLS.map((fill) => <g key={fill} className={fill} />);

/** `group` is in the picture's SVG. It gives the canvas its colours, its font and its coordinates, zoom included. */
function Canvas({ session, group, ...scene }: Props & { readonly group: SVGGElement }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const draw = useEffectEvent(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const { fontSize, fontFamily } = getComputedStyle(group);
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(group.getCTM() ?? undefined));
    context.font = `600 ${fontSize} ${fontFamily}`;
    const colourOf = (fill: string): string => getComputedStyle(group.children[FILLS.indexOf(fill)] ?? group).fill;
    drawFlights(context, flightsOf(session, scene, app.environment.prefersReducedMotion()), colourOf);
  });
  useEffect(() => {
    let request = requestAnimationFrame(function onFrame() {
      request = requestAnimationFrame(onFrame);
      draw();
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return (
    <canvas
      ref={canvas}
      data-traffic
      width={Math.round((size?.width ?? 0) * devicePixelRatio)}
      height={Math.round((size?.height ?? 0) * devicePixelRatio)}
      className="pointer-events-none absolute inset-0 size-full"
    />
  );
}

/** The messages of a live run. They move in every frame, so they are on a canvas, which costs no style or layout. */
export function Traffic(props: Props): ReactNode {
  const [group, setGroup] = useState<SVGGElement | null>(null);
  const container = group?.ownerSVGElement?.parentElement;
  return (
    <>
      <g ref={setGroup}>{SWATCHES}</g>
      {group && container && createPortal(<Canvas {...props} group={group} />, container)}
    </>
  );
}
