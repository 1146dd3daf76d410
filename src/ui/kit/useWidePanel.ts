import { useLayoutEffect } from "react";

/** Gives the right column more room for as long as the calling panel is shown. */
export function useWidePanel(): void {
  useLayoutEffect(() => {
    document.documentElement.setAttribute("data-wide-panel", "");
    return () => document.documentElement.removeAttribute("data-wide-panel");
  }, []);
}
