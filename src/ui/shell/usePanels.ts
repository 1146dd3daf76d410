import { useShallow } from "zustand/shallow";
import { useDocument } from "../kit/app";
import type { Panel } from "../kit/feature";
import { allPanels, isOffered } from "../kit/registry";
import { useSurfaces } from "../kit/surfaces";

/** The panel that is always there. */
export const HOME_PANEL = "invariants";

/** The tabs of the right column. */
export function usePanels(): Panel[] {
  const opened = useSurfaces((state) => state.openedPanels);
  return useDocument(
    useShallow((state) =>
      allPanels().filter((panel) => isOffered(panel, state) && (panel.when?.(state) ?? opened.includes(panel.id))),
    ),
  );
}
