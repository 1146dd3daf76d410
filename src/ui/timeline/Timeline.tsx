import { ChevronsDownUp, ChevronsUpDown, MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, type RefObject, useRef, useState } from "react";
import { sizeOf } from "../../model/nodeSet";
import { goTo, useDocument } from "../../store/document";
import { select, useView } from "../../store/view";
import { IconButton } from "./IconButton";
import { SpaceTimeDiagram, ZOOM_FACTOR } from "./SpaceTimeDiagram";
import type { Zooming } from "./useViewport";

/** Fewer steps than this fit on any screen. */
const STEPS_WORTH_ZOOMING = 20;

function OpenRun({ zooming }: { readonly zooming: RefObject<Zooming | null> }): ReactNode {
  const { run, cursor, workId } = useDocument();
  const marks = useView((state) => state.marks);
  const dimmed = useView((state) => state.dimmed);
  return (
    <SpaceTimeDiagram
      key={workId}
      run={run}
      cursor={cursor}
      marks={marks}
      dimmed={dimmed}
      onScrub={goTo}
      onSelect={select}
      zooming={zooming}
      className="size-full"
    />
  );
}

/** The open run's diagram, with its controls. */
export default function Timeline(): ReactNode {
  const zooming = useRef<Zooming>(null);
  const [isTall, setTall] = useState(false);
  const nodes = useDocument((state) => sizeOf(state.run.params.nodes));
  const isLong = useDocument((state) => state.run.steps.length >= STEPS_WORTH_ZOOMING);
  return (
    <div className={`flex flex-1 max-lg:flex-col-reverse lg:min-h-0 ${isTall ? "lg:[footer:has(&)]:h-[45vh]" : ""}`}>
      <div style={{ height: 76 + nodes * 22 }} className="min-w-0 pt-1 lg:h-auto! lg:flex-1">
        <OpenRun zooming={zooming} />
      </div>
      <div className="flex flex-wrap items-center gap-1 p-2 lg:w-38 lg:flex-col lg:flex-nowrap lg:items-stretch">
        <div className="flex justify-end max-lg:ml-auto lg:mt-auto">
          {isLong && (
            <>
              <IconButton icon={ZoomOut} title="Zoom out" onClick={() => zooming.current?.zoomBy(1 / ZOOM_FACTOR)} />
              <IconButton icon={ZoomIn} title="Zoom in" onClick={() => zooming.current?.zoomBy(ZOOM_FACTOR)} />
              <IconButton icon={MoveHorizontal} title="Fit the run" onClick={() => zooming.current?.toggleWhole()} />
            </>
          )}
          {(isLong || isTall || nodes > 5) && (
            <IconButton
              icon={isTall ? ChevronsDownUp : ChevronsUpDown}
              title={isTall ? "Make the timeline shorter" : "Make the timeline taller"}
              className="max-lg:hidden"
              onClick={() => setTall(!isTall)}
            />
          )}
        </div>
      </div>
    </div>
  );
}
