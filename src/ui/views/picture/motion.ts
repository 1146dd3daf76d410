import { easeCubicInOut } from "d3";
import { type RefObject, useLayoutEffect, useRef } from "react";
import { app } from "../../kit/app";
import { between, type Point, translate } from "./geometry";

export interface Motion {
  readonly from: Point;
  readonly to: Point;
  /** `bounce` goes most of the way and comes back. */
  readonly manner: "appear" | "vanish" | "bounce";
}

const MOTION_MS = 420;

/** Moves a group once, when it is mounted. The group's own transform must be free for this. */
export function useMotion(movement: Motion | null): RefObject<SVGGElement | null> {
  const group = useRef<SVGGElement>(null);
  const first = useRef(movement);
  useLayoutEffect(() => {
    const element = group.current;
    if (!first.current || !element || app.environment.prefersReducedMotion()) return;
    const { from, to, manner } = first.current;
    const duration = manner === "bounce" ? 1.5 * MOTION_MS : MOTION_MS;
    const start = performance.now();
    let request = 0;
    const draw = (): void => {
      const elapsed = performance.now() - start;
      const time = easeCubicInOut(Math.min(1, elapsed / duration));
      const share = manner === "bounce" ? 0.8 * Math.sin(time * Math.PI) : time;
      element.setAttribute("transform", translate(between(from, to, share)));
      element.setAttribute("opacity", String(Math.min(1, manner === "appear" ? 3 * time : 4 * (1 - time))));
      if (elapsed < duration) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, []);
  return group;
}
