import { easeCubicInOut, select } from "d3";
import { type RefObject, useLayoutEffect, useRef } from "react";
import { prefersStillness } from "../shell/appearance";
import { between, type Point, translate } from "./geometry";

export interface Journey {
  readonly from: Point;
  readonly to: Point;
  /** `bounce` goes most of the way and comes back. */
  readonly manner: "appear" | "vanish" | "bounce";
}

const JOURNEY_MS = 420;

/** Moves a group once, when it is mounted. The group's own transform must be free for this. */
export function useJourney(journey: Journey | null): RefObject<SVGGElement | null> {
  const group = useRef<SVGGElement>(null);
  const first = useRef(journey);
  useLayoutEffect(() => {
    if (!first.current || !group.current || prefersStillness()) return;
    const { from, to, manner } = first.current;
    const draw = (element: SVGGElement, time: number): void => {
      const share = manner === "bounce" ? 0.8 * Math.sin(time * Math.PI) : time;
      const opacity = manner === "appear" ? Math.min(1, 3 * time) : Math.min(1, 4 * (1 - time));
      select(element)
        .attr("transform", translate(between(from, to, share)))
        .attr("opacity", opacity);
    };
    const element = group.current;
    draw(element, 0);
    select(element)
      .transition()
      .duration(manner === "bounce" ? 1.5 * JOURNEY_MS : JOURNEY_MS)
      .ease(easeCubicInOut)
      .tween("journey", () => (time) => draw(element, time));
    return () => void select(element).interrupt();
  }, []);
  return group;
}
