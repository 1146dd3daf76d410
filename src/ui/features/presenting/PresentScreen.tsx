import { QrCode, X } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import { app, takeByHand, useDocument, useIsLive, useView } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { NoticeBar } from "../../kit/NoticeBar";
import { OpenForm } from "../../kit/OpenForm";
import { Slot, useIsFilled } from "../../kit/Slot";
import { showForm, showScreen, useSurfaces } from "../../kit/surfaces";
import { useRootAttribute } from "../../kit/useRootAttribute";
import Caption from "../../views/Caption";
import { ClusterPicture } from "../../views/picture/ClusterPicture";
import { invitationAt } from "../../views/picture/invitation";
import { pictureActions } from "../../views/picture/pictureActions";
import { Stepper } from "../../views/Stepper";
import { BesideChooser, BesideColumn, BesideTimeline } from "./Beside";
import { Broken } from "./Broken";
import { Headline } from "./Headline";
import { NodeForm } from "./NodeForm";
import { PRESENTING_KEY } from "./presentingKey";
import { RulesMark } from "./RulesMark";

const ACTIONS = pictureActions(
  (node) => showForm(<NodeForm node={node} />),
  () => true,
);

/** In full screen the browser keeps Escape to itself, so leaving full screen is leaving the talk. */
function useFullScreen(): void {
  useEffect(() => {
    const follow = (): void => void (document.fullscreenElement ?? showScreen(null));
    document.addEventListener("fullscreenchange", follow);
    // Where it is refused, the talk fills the window instead.
    if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
    return () => {
      document.removeEventListener("fullscreenchange", follow);
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
}

/** A panel that is asked for, such as the rules, is on the usual screen. */
const leaveForPanels = (): (() => void) =>
  useSurfaces.subscribe((now, before) => now.openedPanels !== before.openedPanels && showScreen(null));

function markPresenting(): () => void {
  const { session } = app.environment;
  useSurfaces.setState({ isPresenting: true });
  session.setItem(PRESENTING_KEY, "true");
  return () => {
    useSurfaces.setState({ isPresenting: false });
    session.removeItem(PRESENTING_KEY);
  };
}

function Picture(): ReactNode {
  const { run, frame, scenario } = useDocument();
  const { picking, asked, marks } = useView();
  const isLive = useIsLive();
  // Before the end of a run, the presenter steps forward, so no next step is suggested.
  const isOpenEnded = !isLive && !picking && frame.index === run.steps.length;
  const next = useMemo(
    () => (isOpenEnded ? invitationAt({ run, frame, scenario }) : null),
    [isOpenEnded, run, frame, scenario],
  );
  return (
    <ClusterPicture
      run={run}
      frame={frame}
      picking={picking}
      marks={scenario.lesson ? marks : null}
      asked={asked}
      actions={asked ? undefined : ACTIONS}
      invitation={next && { title: next.title, run: () => takeByHand(next.steps) }}
      hidesMessages={isLive}
      overlay={(layout) => <Slot name="picture" props={{ layout }} />}
    />
  );
}

/** The root's font size follows the screen, so notices, forms and dialogs grow with the talk. */
export default function PresentScreen(): ReactNode {
  useFullScreen();
  useEffect(leaveForPanels, []);
  useLayoutEffect(markPresenting, []);
  const isLesson = useIsFilled("presenting");
  useRootAttribute("data-presenting");

  return (
    <main className="flex h-dvh flex-col bg-canvas">
      <h1 className="sr-only">ZenScope</h1>
      <RulesMark />
      <div className="flex min-h-0 flex-1 max-sm:flex-col">
        <Slot name="presenting" props={{}} />
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          {!isLesson && (
            <Headline
              className="max-h-1/2 min-h-20 max-sm:min-h-32 text-sm/tight lg:min-h-22.5 lg:pt-1"
              leadClassName="text-lg/tight lg:text-[1.4rem]/[1.1]"
            />
          )}
          {/* A projector may crop the screen's edge. */}
          <div className="flex min-h-0 flex-1 max-sm:flex-col lg:pl-2">
            <OpenForm
              // Escape closes the form, and must not also end the talk.
              onKeyDown={(event) => event.key === "Escape" && event.preventDefault()}
              className="mx-4 max-h-full shrink-0 overflow-y-auto rounded-xl bg-surface max-sm:max-h-1/2 sm:mr-0 sm:w-64 sm:self-start"
            />
            <Picture />
          </div>
          <Slot name="pictureBar" props={{}} />
          {isLesson && <Caption className="h-10.5 text-sm/snug max-sm:text-xs/snug" />}
          <BesideTimeline />
        </div>
        <BesideColumn />
      </div>
      <NoticeBar />
      <div className="flex shrink-0 items-center justify-end gap-x-2 px-4 max-sm:flex-wrap max-sm:justify-between max-sm:gap-x-0 max-sm:px-2 max-lg:py-1 lg:h-11">
        <div className="flex min-w-0 grow items-center justify-between gap-2 max-sm:w-full">
          <Broken className="peer line-clamp-2 leading-tight max-lg:line-clamp-3" />
          {/* A broken theorem matters more. */}
          <div className="grow peer-not-empty:hidden">
            <Slot name="presenterControls" props={{}} />
          </div>
          <Slot name="liveControls" props={{}} />
        </div>
        <Stepper />
        <div className="flex">
          <BesideChooser />
          <CommandButton id="share" className="btn btn-quiet btn-icon" icon={<QrCode size="1.125rem" />} />
          <CommandButton id="stopPresenting" className="btn btn-quiet btn-icon" icon={<X size="1.125rem" />} />
        </div>
      </div>
    </main>
  );
}
