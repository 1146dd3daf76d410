import { type RefObject, useEffect } from "react";

/**
 * Scrolls the panel so that the editor of `rule` stays where it is when something above it grows, as the checker's
 * answers do at the first edit. A browser's own scroll anchoring is off here, since it does nothing at the top of a panel.
 */
export function useSteadyEditor(body: RefObject<HTMLElement | null>, rule: string | null): void {
  useEffect(() => {
    const content = body.current;
    const card = content?.querySelector(`[data-code="${rule}"]`);
    if (!content || !card) return;
    const offset = (): number => card.getBoundingClientRect().top - content.getBoundingClientRect().top;
    let before = offset();
    const observer = new ResizeObserver(() => {
      const now = offset();
      content.parentElement?.scrollBy(0, now - before);
      before = now;
    });
    for (const part of content.children) observer.observe(part);
    return () => observer.disconnect();
  }, [body, rule]);
}
