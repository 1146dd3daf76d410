import { RotateCcw, SlidersHorizontal, Undo2 } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { isAllClear } from "../../../analysis/brokenProperties";
import { playedFrom } from "../../../lessons/controls";
import { openPageOf, type Page } from "../../../lessons/pages";
import { hasLeftPage } from "../../../lessons/reading";
import { playerOf } from "../../../store/player";
import { app, goTo, useDocument, useIsLive } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { NoticeBar } from "../../kit/NoticeBar";
import { OpenForm } from "../../kit/OpenForm";
import { Slot } from "../../kit/Slot";
import { useSurfaces } from "../../kit/surfaces";
import { StatusLine } from "../../views/StatusLine";
import { Stepper } from "../../views/Stepper";
import { PageBar } from "./PageBar";
import { PageBody } from "./PageBody";
import { SidePanel, useSidePanel } from "./SidePanel";
import { useStarts } from "./useStarts";

const TOOL = "btn btn-quiet btn-small text-muted";
/** A shadow at the foot while there is more to scroll to. At the end, a cover that scrolls with the words hides it. */
const MORE_BELOW =
  "[background:linear-gradient(var(--color-surface)_0_0)_bottom/100%_1rem_no-repeat_local,linear-gradient(transparent,var(--color-edge))_bottom/100%_0.75rem_no-repeat]";

function replayFrom(cursor: number, end: number): void {
  goTo(cursor);
  playerOf(app).send({ type: "playTo", cursor: end });
}

/** Ways to move in time, if the page has any use for them, and the way to all else. */
function Tools({ page, isActing }: { readonly page: Page; readonly isActing: boolean }): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const isLive = useIsLive();
  const [from, end] = [playedFrom(scenario), scenario.steps.length];
  const steps = isActing || (page.kind === "ruleTask" && end > 0);
  return (
    <section
      aria-label="Playback"
      className="flex flex-wrap items-center gap-x-1 px-2 pb-2 max-lg:order-last max-lg:mt-auto lg:col-start-2 lg:row-start-3 lg:bg-canvas lg:px-4 lg:pb-0"
    >
      {steps && <Stepper />}
      {isActing && <CommandButton id="undo" className="btn btn-quiet btn-icon" icon={<Undo2 size={16} />} />}
      {isLive && <Slot name="liveControls" props={{}} />}
      {!steps && from < end && (
        <button type="button" className={TOOL} onClick={() => replayFrom(from, end)}>
          <RotateCcw size={14} /> Play it again
        </button>
      )}
      <CommandButton id="allControls" className={`${TOOL} ml-auto`}>
        <SlidersHorizontal size={14} /> All controls
      </CommandButton>
    </section>
  );
}

function Steps(): ReactNode {
  const starts = useStarts();
  const isAway = useDocument(({ scenario }) => hasLeftPage(scenario));
  return <Slot name="stepColumn" props={{ starts: isAway ? undefined : starts }} />;
}

/** A page's words, its picture, and only the controls that it needs. On a small screen, the picture never scrolls away. */
export default function LessonScreen(): ReactNode {
  const page = useDocument(({ scenario }) => openPageOf(scenario));
  const isActing = useDocument(({ scenario }) => hasLeftPage(scenario)) || page?.kind === "task";
  const isBroken = useDocument(({ frame }) => !isAllClear(frame));
  const isCrowded = useDocument(({ run }) => run.setup.nodes.length > 3);
  const hasForm = useSurfaces((state) => state.form !== null);
  const panel = useSidePanel();
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const part of [scroller.current, scroller.current?.firstElementChild]) part?.scrollTo(0, 0);
  }, [page]);
  if (!page) return null;
  return (
    <div className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)_auto_auto] lg:grid-cols-[clamp(22rem,31vw,40rem)_minmax(0,1fr)_auto] lg:grid-rows-[minmax(0,1fr)_auto_auto] sideways:grid-cols-[minmax(0,1fr)_24.5rem] sideways:grid-rows-[minmax(0,1fr)_auto_auto]">
      <div
        ref={scroller}
        className={`relative row-start-2 flex flex-col overflow-y-auto *:shrink-0 lg:contents sideways:col-start-2 sideways:row-start-1 ${MORE_BELOW}`}
      >
        <section
          tabIndex={0}
          aria-label="Lesson panel"
          className="relative flex flex-col gap-2.5 px-4 py-3 text-base/snug max-lg:short:gap-2 max-lg:short:py-2 max-lg:short:text-[15px]/tight max-lg:short:[&_[data-page]>h2]:sr-only -outline-offset-2 *:shrink-0 lg:col-start-1 lg:row-start-1 lg:gap-4 lg:overflow-y-auto lg:border-r lg:px-8 lg:pt-[10vh] lg:pb-6 lg:text-lg/snug 2xl:px-12 2xl:text-2xl/snug 2xl:[--text-note:1rem] 2xl:[--text-sm:1.125rem] 2xl:[--text-xs:0.875rem]"
        >
          <PageBody
            page={page}
            textClassName={page.kind === "ruleTask" ? "" : "lg:text-[1.375rem]/[1.35] 2xl:text-3xl/[1.35]"}
          />
        </section>
        <div
          className={`flex min-h-0 flex-col empty:hidden lg:col-start-3 lg:row-end-4 lg:row-start-1 lg:border-l ${panel ? "lg:w-80 lg:wide:w-[30vw] 2xl:w-100" : "lg:w-68 2xl:w-80"}`}
        >
          {(isActing || hasForm) && (
            <aside
              aria-label="Steps"
              className={`flex min-h-0 flex-col gap-4 p-4 *:shrink-0 max-lg:border-t max-lg:py-3 lg:overflow-y-auto ${panel ? "shrink-0 lg:max-h-1/2 lg:border-b" : ""}`}
            >
              {isActing ? <Steps /> : <OpenForm className="contents *:shrink-0" />}
            </aside>
          )}
          {panel && <SidePanel key={panel.id} panel={panel} />}
        </div>
        <Tools page={page} isActing={isActing} />
      </div>
      <main
        className={`row-start-1 flex min-h-0 min-w-0 flex-col bg-canvas max-lg:border-b lg:col-start-2 lg:row-end-3 lg:h-auto lg:px-3 lg:pt-3 sideways:col-start-1 sideways:row-end-4 sideways:h-auto sideways:border-r ${isCrowded ? "h-[min(54svh,max(21rem,47svh))]" : "h-[min(52svh,max(18.5rem,42svh))]"}`}
      >
        <Slot name="stage" props={{ isIllustration: true }} />
        {isBroken && <StatusLine className="px-4 pb-1 text-center! text-note/tight lg:text-base" />}
      </main>
      <NoticeBar className="row-start-3 lg:col-start-1 lg:row-start-2 sideways:col-start-2 sideways:row-start-2" />
      <PageBar className="row-start-4 border-t px-2 lg:col-start-1 lg:row-start-3 lg:h-16 lg:border-r lg:px-8 2xl:px-12 sideways:col-start-2 sideways:row-start-3" />
    </div>
  );
}
