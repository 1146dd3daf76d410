import { lazy, type ReactNode, useEffect } from "react";
import { firstPaint } from "../kit/firstPaint";
import { Guarded, Late } from "../kit/Guarded";
import { NoticeBar } from "../kit/NoticeBar";
import { Slot, useIsFilled } from "../kit/Slot";
import { useSurfaces } from "../kit/surfaces";
import { StatusLine } from "../views/StatusLine";
import { PanelColumn } from "./PanelColumn";
import { useLayout } from "./useLayout";

const HeaderBar = lazy(() => import("./Header"));
const Edges = lazy(() => import("./Edges"));

/**
 * Each part that loads after the first picture has its room from the start, so that the picture stays put.
 * As a stacking context, the header is not painted again at every step; its menus must still cover the rest.
 */
const Header = ({ children }: { readonly children?: ReactNode }): ReactNode => (
  <div className="h-13 shrink-0 lg:relative lg:z-30">
    <Late>
      <HeaderBar>{children}</HeaderBar>
    </Late>
  </div>
);

function Surface({ name, children }: { readonly name: "screen" | "dialog"; readonly children?: ReactNode }): ReactNode {
  const content = useSurfaces((state) => state[name]);
  return content ? <Late>{content}</Late> : <Guarded>{children}</Guarded>;
}

/**
 * Three columns over the timeline; on a small screen, one column that scrolls over a fixed transport.
 * A panel that calls `useWidePanel` gets a wider column, down to the foot of the screen.
 */
function Debugger(): ReactNode {
  const { folded, isStepsNarrow } = useLayout();
  return (
    <div
      className={`flex flex-col max-lg:pb-15 lg:h-dvh lesson:pb-28 sideways:pl-(--sideways-stage) ${folded.panels ? "[--panel-width:0px]" : ""} ${folded.timeline ? "[--footer-height:3rem]" : ""}`}
    >
      <Header>
        {folded.panels && (
          <StatusLine className="min-w-0 shrink! truncate rounded-lg px-2.5 py-1.5 text-muted hover:bg-hover" />
        )}
        <Slot name="liveControls" props={{}} />
      </Header>
      <div className="min-h-0 flex-1 max-lg:contents lg:flex">
        <div className="min-w-0 flex-1 flex-col max-lg:contents lg:flex">
          <main className="flex min-h-0 min-w-0 flex-col top-0 z-10 bg-canvas lg:relative lg:flex-1 lesson:border-b lesson:not-tiny:sticky paired:sticky paired:h-(--paired-stage) paired:border-b sideways:fixed sideways:left-0 sideways:h-dvh sideways:w-(--sideways-stage) sideways:border-r">
            <Slot name="stage" props={{}} />
            <Late>
              <Edges folded={folded} />
            </Late>
          </main>
          <NoticeBar className="sticky bottom-15 order-6 lg:static lesson:bottom-28 lesson:short:bottom-13" />
        </div>
        <aside
          id="steps-region"
          aria-label="Steps"
          data-narrow={isStepsNarrow || undefined}
          className={`flex min-h-0 shrink-0 flex-col gap-4 p-4 *:shrink-0 max-lg:order-3 max-lg:border-t lg:-order-1 lg:w-(--steps-width) lg:overflow-y-auto lg:border-r lg:data-narrow:w-(--steps-narrow) lesson:pt-2.5 ${folded.steps ? "lg:hidden" : ""}`}
        >
          <Slot name="stepColumn" props={{}} />
        </aside>
        <PanelColumn isFolded={folded.panels} />
      </div>
      <footer
        id="timeline-region"
        data-folded={folded.timeline || undefined}
        className="flex shrink-0 border-t max-lg:order-2 lg:h-(--footer-height) lg:wide:mr-(--panel-width) lesson:order-5 lesson:short:flex-col"
      >
        <Slot name="playback" props={{}} />
        <div className="flex min-w-0 flex-1 flex-col lg:in-data-folded:hidden">
          <Slot name="timeline" props={{}} />
        </div>
      </footer>
    </div>
  );
}

function Reader(): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <Header />
      <Slot name="reading" props={{}} />
    </div>
  );
}

export function App({ onDrawn }: { readonly onDrawn: () => void }): ReactNode {
  useEffect(() => void firstPaint().then(onDrawn), []);
  const isLesson = useIsFilled("reading");
  const showsAllControls = useSurfaces((state) => state.showsAllControls);
  // The debugger, a lesson and a talk have their own.
  const needsNoticeBar = useSurfaces((state) => state.screen && !state.isPresenting);
  return (
    <>
      {needsNoticeBar && <NoticeBar className="sticky top-0" />}
      <Surface name="screen">{isLesson && !showsAllControls ? <Reader /> : <Debugger />}</Surface>
      <Surface name="dialog" />
      <Slot name="root" props={{}} />
    </>
  );
}
