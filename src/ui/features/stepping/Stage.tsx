import { lazy, type ReactNode, useMemo } from "react";
import { advance, advanceAll } from "../../../engine/advance";
import type { Run } from "../../../engine/replay";
import { sizeOf } from "../../../model/nodeSet";
import { takeByHand, useDocument, useIsLive, useView } from "../../kit/app";
import type { SlotProps } from "../../kit/feature";
import { Late } from "../../kit/Guarded";
import { Slot } from "../../kit/Slot";
import { ClusterPicture } from "../../views/picture/ClusterPicture";
import { invitationAt } from "../../views/picture/invitation";
import { Legend } from "../../views/picture/Legend";
import type { PictureLayout } from "../../views/picture/layout";
import { pictureActions } from "../../views/picture/pictureActions";
import { StatusLine } from "../../views/StatusLine";
import { inspect } from "./inspected";

const Caption = lazy(() => import("../../views/Caption"));
const Headline = lazy(() => import("./Headline"));
const PhoneAside = lazy(() => import("./Headline").then(({ PhoneAside }) => ({ default: PhoneAside })));

const ACTIONS = pictureActions(inspect, () => matchMedia("(width < 64rem)").matches);
/** Each part follows the stores itself. As one constant element, it is not rendered again at every step. */
const UNDER_PICTURE = (
  <>
    <Slot name="pictureBar" props={{ legend: <Legend /> }} />
    <Late>
      <PhoneAside />
    </Late>
    <Slot name="underPicture" props={{}} />
    <StatusLine className="bottom-15 border-t bg-surface px-4 py-2 not-data-holds:sticky lg:hidden sideways:static! lesson:data-holds:hidden sideways:truncate sideways:py-1" />
  </>
);
const overlay = (layout: PictureLayout): ReactNode => <Slot name="picture" props={{ layout }} />;

/** Room for the run’s longest note, so that the picture stays put from step to step. */
function heightFor({ steps }: Run): string {
  const longest = steps.reduce((length, { note }) => Math.max(length, note?.length ?? 0), 0);
  if (longest > 200) return "lg:min-h-34 2xl:min-h-46";
  return longest > 0 ? "lg:min-h-28 2xl:min-h-38" : "lg:min-h-23 2xl:min-h-32";
}

function heightOnPhone(nodes: number): string {
  if (nodes <= 3) return nodes < 3 ? "h-84" : "h-92";
  return nodes <= 5 ? "h-120" : nodes <= 9 ? "h-140" : "h-160";
}

/** The middle of the screen: the open run's sentence and picture. */
export function Stage({ isIllustration }: SlotProps["stage"]): ReactNode {
  const { run, frame, scenario } = useDocument();
  const { preview: steps, marks, picking, asked } = useView();
  const isLive = useIsLive();
  const last = steps?.at(-1);
  const beforeLast = steps && advanceAll(run.params, frame, steps.slice(0, -1));
  const preview = beforeLast && last ? advance(run.params, beforeLast, last) : null;
  const invitation = useMemo(() => {
    const next = isLive ? null : invitationAt({ run, frame, scenario });
    return next && { title: next.title, run: () => takeByHand(next.steps) };
  }, [run, frame, scenario, isLive]);
  const height = useMemo(() => heightFor(run), [run]);
  const picture = (className?: string): ReactNode => (
    <ClusterPicture
      run={run}
      frame={frame}
      preview={preview}
      marks={marks}
      picking={picking}
      asked={asked}
      actions={asked ? undefined : ACTIONS}
      invitation={picking ? null : invitation}
      hidesMessages={isLive}
      overlay={overlay}
      className={className}
    />
  );

  if (isIllustration) {
    return (
      <>
        {picture()}
        <Slot name="pictureBar" props={{}} />
        <div className="h-10 shrink-0 lg:h-12 2xl:h-15">
          <Late>
            <Caption className="h-full text-note/snug lg:text-base/snug 2xl:text-xl/snug" />
          </Late>
        </div>
      </>
    );
  }
  return (
    <>
      <section
        tabIndex={0}
        aria-label="This step"
        className={`shrink-0 max-lg:min-h-23 overflow-y-auto px-4 pt-3 -outline-offset-2 lg:max-h-2/5 lg:px-6 lesson:h-16.5 lesson:min-h-0 lesson:pt-1.5 paired:h-22 paired:min-h-0 paired:pt-1.5 sideways:h-18 sideways:min-h-0 sideways:pt-1.5  ${height}`}
      >
        <Late>
          <Headline beforeLast={beforeLast} preview={preview} />
        </Late>
      </section>
      {picture(
        `lg:h-auto lg:min-h-0 lg:flex-1 lesson:h-(--lesson-picture) paired:h-0! paired:flex-1 sideways:h-0! sideways:flex-1  ${heightOnPhone(sizeOf(run.params.nodes))}`,
      )}
      {UNDER_PICTURE}
    </>
  );
}
