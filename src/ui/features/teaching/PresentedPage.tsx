import type { ReactNode } from "react";
import { openPageOf, pageNumberOf } from "../../../lessons/pages";
import { useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { LazyRuleTask } from "./LazyRuleTask";
import { PageBar } from "./PageBar";
import { Prose } from "./Prose";
import { Question } from "./Question";
import { Task } from "./Task";
import { useTask } from "./useTask";

/** What a task's words may ask for, since the left column is out of sight. */
function TaskTools(): ReactNode {
  return (
    useTask()?.solvedIn === null && (
      <div className="flex flex-wrap gap-1">
        {["election", "value", "restart", "fault", "deliverUntilQuiet"].map((id) => (
          <CommandButton key={id} id={id} className="btn grow px-1.5" />
        ))}
      </div>
    )
  );
}

/** The open page's words, for the lecture hall. */
export default function PresentedPage(): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const page = openPageOf(scenario);
  if (!page) return null;
  return (
    <section
      key={pageNumberOf(scenario)}
      tabIndex={0}
      aria-label="The lesson’s page"
      className="flex shrink-0 flex-col gap-2 overflow-y-auto px-3 text-sm/snug *:shrink-0 max-sm:max-h-1/2 sm:w-[24.5%] sm:pt-3 [&_.text-xs]:text-sm"
    >
      <Prose text={page.text} />
      {page.kind === "question" && <Question page={page} />}
      {page.kind === "task" && (
        <>
          <Task page={page} />
          <TaskTools />
        </>
      )}
      {page.kind === "ruleTask" && <LazyRuleTask page={page} />}
      <PageBar className="sticky bottom-0 mt-auto h-auto! gap-2! bg-canvas py-1 *:px-2" />
    </section>
  );
}
