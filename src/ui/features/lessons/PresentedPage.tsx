import { type ReactNode, useLayoutEffect } from "react";
import { openPageOf, pageNumberOf } from "../../../lessons/pages";
import { carryOn, presentDraft } from "../../../store/lessons/presenting";
import { app, currentDocument, useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { PageBar } from "./PageBar";
import { PageBody } from "./PageBody";
import { useStarts } from "./useStarts";
import { useTask } from "./useTask";

/** Of the height in sight. The rest stays, so that the room finds its place again. */
const SCROLLED_SHARE = 0.8;

function scrollWords(): boolean {
  const words = document.querySelector("[data-presented-page]");
  if (!words) return false;
  // A press that would show only the padding would seem to do nothing.
  const padding = Number.parseFloat(getComputedStyle(words).paddingBottom);
  if (words.scrollHeight - words.clientHeight - words.scrollTop <= padding) return false;
  words.scrollBy(0, words.clientHeight * SCROLLED_SHARE);
  return true;
}

export const pressPageDown = (): void => carryOn(app, scrollWords);

/** What a task's words may ask for, since the left column is out of sight. */
function TaskTools(): ReactNode {
  const starts = useStarts() ?? ["election", "value", "restart", "fault"];
  return (
    useTask()?.solvedIn === null && (
      <div className="flex flex-wrap gap-1 text-sm">
        {[...starts, "deliverUntilQuiet"].map((id) => (
          <CommandButton key={id} id={id} className="btn px-2" />
        ))}
      </div>
    )
  );
}

/** The open page's words, for the lecture hall. */
export default function PresentedPage(): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const isDraft = scenario.lesson?.draft;
  useLayoutEffect(() => (currentDocument().scenario.lesson?.draft ? presentDraft(app) : undefined), []);
  const page = openPageOf(scenario);
  if (!page) return null;
  return (
    <div className="flex min-h-0 shrink-0 flex-col bg-surface max-sm:order-1 max-sm:h-1/2 max-sm:border-y sm:w-[36%] sm:border-r">
      <section
        key={pageNumberOf(scenario)}
        data-presented-page
        tabIndex={0}
        aria-label="The lesson’s page"
        className="relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-4 py-3 text-base/snug -outline-offset-2 *:shrink-0 lg:px-6 lg:pt-[6vh] [&_.heading]:text-sm [&_.text-note]:text-sm [&_.text-xs]:text-sm"
      >
        <PageBody page={page} textClassName={page.kind === "ruleTask" ? "" : "lg:text-xl/[1.3]"} />
        <TaskTools />
      </section>
      {!isDraft && <PageBar className="h-11! shrink-0 px-4 lg:px-6 [&_.text-xs]:text-sm" />}
    </div>
  );
}
