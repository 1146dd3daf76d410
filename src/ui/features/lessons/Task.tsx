import { useSelector } from "@xstate/react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { findEnvelope } from "../../../engine/traffic";
import { namesOf } from "../../../explain/names";
import { narratorOf } from "../../../explain/narrator";
import { quotedRule } from "../../../explain/rules/titles";
import { adviceFor, describeBreach } from "../../../explain/tasks";
import { chosenRules, type PageOf } from "../../../lessons/pages";
import { hasLeftPage } from "../../../lessons/reading";
import { ANSWER_STEPS, type Ending } from "../../../lessons/tasks";
import type { RuleChanges } from "../../../scenario/ruleChanges";
import { actorOf, isDelivery, type Step } from "../../../scenario/scenario";
import { counted, formatCount } from "../../../scenario/text";
import { isToolAllowed } from "../../../scenario/tools";
import { hintedStep, hintsOf } from "../../../store/lessons/hints";
import { playSolution, restartPage } from "../../../store/lessons/navigation";
import { NO_MARKS } from "../../../store/marks";
import { app, goTo, select, useDocument, useRun } from "../../kit/app";
import { Prose } from "../../views/lesson/Prose";
import { AnswerLink } from "./AnswerLink";
import { RuleChoice } from "./RuleChoice";
import { TaskLimits } from "./TaskLimits";
import { useTask } from "./useTask";
import { Verdict } from "./Verdict";

function Advice({ step }: { readonly step: Step }): ReactNode {
  const { run, frame } = useDocument();
  useEffect(() => {
    const envelope = isDelivery(step) && findEnvelope(frame.traffic, step);
    const actor = actorOf(step);
    select({ ...NO_MARKS, subject: "hint", nodes: actor ? [actor] : [], envelopes: envelope ? [envelope.id] : [] });
    return () => select(null);
  }, [step, frame]);
  return <p className="rounded-lg bg-mark/50 px-2 py-1">{adviceFor(narratorOf(run), frame, step)}</p>;
}

function whenStuck(page: PageOf<"task">, changes: RuleChanges): string {
  const chosen = chosenRules(page, changes);
  const needed = page.switchOff?.solution?.find((rule) => !chosen.includes(rule));
  if (needed) return `Switch off ${quotedRule(needed)}.`;
  if (page.switchOff && chosen.length === 0) return "First choose a rule to switch off.";
  return "No solution was found from here, though there may be one. Undo a few steps, or start again.";
}

function Help({ page }: { readonly page: PageOf<"task"> }): ReactNode {
  const { scenario, cursor } = useDocument();
  const { value: mode, context } = useSelector(hintsOf(app), (snapshot) => snapshot);
  const step = useMemo(() => (mode === "hinting" ? hintedStep(app, context) : null), [mode, context]);
  const showsWrittenHint = context.writtenHintFor === page;
  const mayHelp = isToolAllowed(scenario, "hints");
  const isEarly = cursor < page.steps.length;
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (buttons.current?.contains(document.activeElement)) buttons.current.scrollIntoView({ block: "nearest" });
  }, [mode, showsWrittenHint]);
  return (
    <>
      <div aria-live="polite" className="flex flex-col gap-2 text-sm empty:-mt-2.5">
        {showsWrittenHint && page.hint && !step && <Prose text={`**Hint:** ${page.hint}`} />}
        {step && <Advice step={step} />}
        {mode === "searching" && <p>Looking for a way from here…</p>}
        {mode === "stuck" && <p>{whenStuck(page, scenario.cluster)}</p>}
        {isEarly && <p>You are looking at a step from before the task begins.</p>}
        {cursor > page.steps.length + ANSWER_STEPS && (
          <p>Only the first {formatCount(ANSWER_STEPS)} steps of an answer count. Start again.</p>
        )}
      </div>
      <div ref={buttons} className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm lg:scroll-mb-16">
        {mayHelp && !isEarly && (
          <button type="button" className="btn" onClick={() => hintsOf(app).send({ type: "hint" })}>
            {step ? "Do it for me" : showsWrittenHint ? "Next move?" : "Hint"}
          </button>
        )}
        {mayHelp && page.outcome && (
          <button type="button" className="link min-h-8" onClick={() => playSolution(app)}>
            Show a solution
          </button>
        )}
        {(isEarly || scenario.steps.length > page.steps.length) && (
          <button type="button" className="link min-h-8" onClick={() => restartPage(app)}>
            Start again
          </button>
        )}
      </div>
    </>
  );
}

function Spoiled({ page, ending }: { readonly page: PageOf<"task">; readonly ending: Ending }): ReactNode {
  const names = namesOf(useRun().setup);
  const step = page.steps.length + ending.steps;
  return (
    <Verdict
      title={ending.type === "ruledOut" ? "That way does not count." : "The goal is out of reach."}
      isGood={false}
    >
      <p>
        {ending.type === "ruledOut"
          ? `At step ${step}, ${describeBreach(ending.breach, names)}. This task has to be solved without that.`
          : page.goal.kind === "execution"
            ? `Step ${step} ends the period that this task is about.`
            : `From step ${step} on, no run can meet it.`}
      </p>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
        {ending.steps > 0 && (
          <button type="button" className="btn" onClick={() => goTo(step - 1)}>
            Go back to step {step - 1}
          </button>
        )}
        <button type="button" className="link min-h-8" onClick={() => restartPage(app)}>
          Start again
        </button>
      </div>
    </Verdict>
  );
}

export function Task({ page }: { readonly page: PageOf<"task"> }): ReactNode {
  const { goal, ending, solvedIn = null } = useTask() ?? {};
  const isShown = useSelector(hintsOf(app), ({ context }) => context.shown === page);
  const isExercise = useDocument(({ scenario }) => scenario.lesson?.exercise);
  // A challenge counts moves, not steps, and gives its own verdict.
  const isChallenge = useDocument(({ scenario }) => scenario.lesson?.challenge !== undefined);
  const isAway = useDocument(({ scenario }) => hasLeftPage(scenario));
  return (
    <>
      <p className="border-l-3 border-ink pl-2 text-sm">
        <strong>Goal:</strong> {goal}.
        <TaskLimits page={page} />
      </p>
      {!isAway && <RuleChoice page={page} />}
      {!ending && !isAway && <Help page={page} />}
      <div aria-live="polite" className="empty:-mt-2.5">
        {ending && solvedIn === null && <Spoiled page={page} ending={ending} />}
        {solvedIn !== null && !isChallenge && (
          <Verdict
            title={`${isShown ? "A solution" : "Done"}, in ${counted(solvedIn, "step")}.`}
            isGood={!isShown}
            explanation={page.explanation}
          >
            {isExercise && page.points === undefined && <AnswerLink />}
            <button type="button" className="link min-h-6 self-start text-sm" onClick={() => restartPage(app)}>
              {isShown ? "Try it yourself" : "Try it again"}
            </button>
          </Verdict>
        )}
      </div>
    </>
  );
}
