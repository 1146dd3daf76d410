import { lazy, type ReactNode, type RefObject, useEffect, useId, useRef } from "react";
import { studiedIn } from "../../scenario/studied";
import { useDocument } from "../kit/app";
import type { Panel } from "../kit/feature";
import { Late } from "../kit/Guarded";
import { orderOf } from "../kit/registry";
import { bringForward, closePanel, useSurfaces } from "../kit/surfaces";
import { useRootAttribute } from "../kit/useRootAttribute";
import { StatusLine } from "../views/StatusLine";
import { HOME_PANEL, usePanels } from "./usePanels";

const Tabs = lazy(() => import("../kit/Tabs"));

/** It is in front until the user chooses another. */
const isLeading = (panel: Panel): boolean => Boolean(panel.when) && orderOf(panel) <= 10;

/**
 * A panel whose moment has come moves to the front, unless one that ranks above it is being read.
 * Nor does it cover the account of a counterexample that brings it along.
 */
function useArrivals(panels: readonly Panel[], active: Panel | undefined): void {
  const known = useRef<readonly Panel[]>([]);
  const isCounterexample = useDocument(({ scenario, frame }) =>
    frame.layerViolations.some(({ property }) => property === studiedIn(scenario)),
  );
  useEffect(() => {
    const arrived = panels.find((panel) => panel.when && panel.id !== HOME_PANEL && !known.current.includes(panel));
    known.current = panels;
    if (!arrived || isCounterexample) return;
    if (active?.when && active.id !== HOME_PANEL && orderOf(active) < orderOf(arrived)) return;
    // Only a panel that the run is about, such as a lesson, undoes the user's folding.
    if (isLeading(arrived)) bringForward(arrived.id);
    else useSurfaces.setState({ activePanel: arrived.id });
  }, [panels, active, isCounterexample]);
}

/** On a small screen the column is under the picture, where a panel that was asked for could open unseen. */
function useReveal(): RefObject<HTMLElement | null> {
  const column = useRef<HTMLElement>(null);
  const opened = useSurfaces((state) => state.openedPanels);
  useEffect(() => {
    if (opened.length > 0) column.current?.scrollIntoView({ block: "end" });
  }, [opened]);
  return column;
}

export function PanelColumn({ isFolded }: { readonly isFolded?: boolean }): ReactNode {
  const column = useReveal();
  const panels = usePanels();
  const wanted = useSurfaces((state) => state.activePanel);
  const active = panels.find(({ id }) => id === wanted) ?? panels.findLast(isLeading);
  useArrivals(panels, active);
  const isHome = active?.id === HOME_PANEL;
  // Turning to the invariants among such panels moves nothing.
  const isPaired = isHome ? panels.some(({ when }) => !when) : !active?.when;
  useRootAttribute("data-paired-panel", isPaired);
  const panelId = useId();
  return (
    <aside
      ref={column}
      id="panels-region"
      aria-label="Panels"
      data-paired={isPaired || undefined}
      className={`flex min-h-0 scroll-mb-15 flex-col max-lg:border-t lg:w-(--panel-width) lg:shrink-0 lg:border-l lg:wide:-mb-(--footer-height) [overflow-anchor:none] paired:h-[calc(50svh-4.25rem)] paired:border-t-0 lesson:scroll-mb-0 sideways:data-paired:h-[calc(100svh-3.75rem)] ${panels.length === 1 ? "max-lg:order-4" : "max-lg:order-1"} ${isFolded ? "lg:hidden" : ""}`}
    >
      {!isHome && <StatusLine className="border-b px-4 py-2 max-lg:hidden" />}
      {active && panels.length > 1 && (
        <div className={`min-h-9.5 shrink-0 ${active.id === "lesson" ? "max-lg:hidden" : ""}`}>
          <Late>
            <Tabs
              label="Panels"
              className="px-2.5 text-note"
              tabs={panels.map(({ id, title, when }) => ({
                id,
                title,
                close: when ? undefined : () => closePanel(id),
              }))}
              active={active.id}
              panelId={panelId}
              onSelect={bringForward}
              // After a click, the arrow keys go on moving through the run.
              onClick={({ detail, target }) => detail > 0 && (target as HTMLElement).blur()}
            />
          </Late>
        </div>
      )}
      {active && (
        <section
          key={active.id}
          id={panelId}
          role={panels.length > 1 ? "tabpanel" : undefined}
          tabIndex={0}
          aria-label={`${active.title} panel`}
          // Isolated, a panel that has not changed is not painted again.
          className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-4 -outline-offset-2 *:shrink-0 lg:isolate"
        >
          <Late>
            <active.Component />
          </Late>
        </section>
      )}
    </aside>
  );
}
