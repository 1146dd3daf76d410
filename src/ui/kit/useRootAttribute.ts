import { useLayoutEffect } from "react";

/** Sets an attribute on the root, for the theme, while the caller is shown. With `:has()`, every step would search the page. */
export function useRootAttribute(name: `data-${string}`, isSet = true): void {
  useLayoutEffect(() => {
    document.documentElement.toggleAttribute(name, isSet);
    return () => document.documentElement.removeAttribute(name);
  }, [name, isSet]);
}
