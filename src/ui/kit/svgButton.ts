import type { SVGAttributes } from "react";
import { isFocusFromPointer } from "./pointer";

/** Makes an SVG group act as a button, for the mouse, the keyboard and screen readers. */
export function svgButton(label: string, press: () => void): SVGAttributes<SVGGElement> {
  return {
    role: "button",
    tabIndex: 0,
    "aria-label": label,
    onClick: press,
    onKeyDown(event) {
      if (event.key !== "Enter" && (event.key !== " " || isFocusFromPointer())) return;
      event.preventDefault();
      press();
    },
  };
}
