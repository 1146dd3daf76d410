import type { DOMAttributes } from "react";
import type { Step } from "../../scenario/scenario";
import { app, showPreview } from "../kit/app";

/** Handlers that show the steps' effect while an element is hovered or focused. */
export function previewing(steps: readonly Step[]): DOMAttributes<Element> {
  return {
    // On moving, not entering: what slides under a resting pointer after a click must not hide that click's effect.
    onPointerMove({ pointerType }) {
      if (pointerType === "mouse" && app.view.getState().preview?.[0] !== steps[0]) showPreview(steps);
    },
    onPointerLeave: () => showPreview(null),
    onFocus({ currentTarget }) {
      if (currentTarget.matches(":focus-visible")) showPreview(steps);
    },
    onBlur: () => showPreview(null),
  };
}
