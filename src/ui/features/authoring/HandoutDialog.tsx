import { type ReactNode, useMemo } from "react";
import { givenAway } from "../../../lessons/assignment/drafts";
import { problemsOf } from "../../../lessons/assignment/problems";
import { obstaclesIn } from "../../../lessons/drafts";
import { isAssignment, pagesOf, withLesson } from "../../../lessons/pages";
import { handout, hasSolution } from "../../../lessons/sharing";
import { TOOLS } from "../../../scenario/format/lessonSchema";
import { fragmentOf } from "../../../scenario/link";
import type { Scenario } from "../../../scenario/scenario";
import { listed } from "../../../scenario/text";
import type { Tool } from "../../../scenario/tools";
import { saveScenario } from "../../../store/files";
import { changeLesson } from "../../../store/lessons/draft";
import { gradingInputOf } from "../../../store/lessons/gradingInput";
import { keyOf } from "../../../store/lessons/solvability";
import { dataOf } from "../../../store/links";
import { app, notify, openScenario, useDocument } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { CheckField } from "../../kit/fields";
import { useShareBase } from "../../kit/linkBase";
import { runCommand } from "../../kit/registry";
import { Disclosure } from "../../kit/Section";
import { closeDialog } from "../../kit/surfaces";
import { LinkField } from "../../views/lesson/LinkField";
import { PublicBase } from "../../views/PublicBase";
import { QrCode } from "../../views/QrCode";
import { ProblemChecks } from "./ProblemChecks";
import { useSolvabilities } from "./Solvability";

/** The tools that a teacher chooses. The cluster is always fixed, and in an exercise so are the rules. */
const TOOL_TITLES: Partial<Record<Tool, string>> = {
  hints: "Hints and solutions",
  search: "The search",
  finish: "Finishing a stable period",
  autopilot: "The autopilot",
  shortcuts: "Shortcuts, such as “Deliver until quiet”",
  rules: "Switching rules",
};

function tryOut(given: Scenario): void {
  openScenario(given.lesson?.exercise ? withLesson(given, { preview: true }) : given, { isBuiltIn: true });
  closeDialog();
  notify("This is what students see.", {
    title: "Back to the draft",
    run: () => history.back(),
  });
}

function Ready({ draft }: { readonly draft: Scenario }): ReactNode {
  const scenario = useMemo(() => handout(draft), [draft]);
  const base = useShareBase();
  const grade = async (): Promise<void> => {
    const graded = isAssignment(draft) ? handout(draft, false) : scenario;
    gradingInputOf(app).setState({ exercise: base + fragmentOf(await dataOf(graded), graded.steps.length) });
    runCommand("grade");
  };
  return (
    <div className="flex flex-col gap-2">
      {draft.lesson?.pages?.some((page) => page.kind === "task" && !page.outcome && page.points === undefined) && (
        <p className="callout">
          A task has no solution yet, so it may be impossible. Solve it in the editor to be sure.
        </p>
      )}
      <h3 className="heading">The link for students</h3>
      {pagesOf(scenario).some(hasSolution) && <p>This is a lesson, so its link holds your solutions.</p>}
      <LinkField label="The link for students" scenario={scenario} offersFile>
        {(link) => (
          <>
            <PublicBase />
            <QrCode link={link} />
          </>
        )}
      </LinkField>
      {isAssignment(draft) && (
        <p>Students get no solution and no key. Those are only in your own copy, which you need for grading.</p>
      )}
      <div className="flex flex-wrap gap-2">
        <button type="button" className="btn" onClick={() => tryOut(scenario)}>
          Try it as a student
        </button>
        {isAssignment(draft) && (
          <button type="button" className="btn" onClick={() => saveScenario(app, draft)}>
            Save my own copy
          </button>
        )}
        {draft.lesson?.exercise && (
          <button type="button" className="btn" onClick={grade}>
            Grade answers…
          </button>
        )}
      </div>
    </div>
  );
}

function HiddenTools({ draft }: { readonly draft: Scenario }): ReactNode {
  const { exercise = false, hiddenTools = [] } = draft.lesson ?? {};
  return (
    <fieldset className="flex flex-col gap-1">
      <legend className="heading mb-1">Hide from students</legend>
      {TOOLS.map(
        (tool) =>
          TOOL_TITLES[tool] &&
          !(exercise && tool === "rules") && (
            <CheckField
              key={tool}
              label={TOOL_TITLES[tool]}
              value={hiddenTools.includes(tool)}
              onChange={(isHidden) =>
                changeLesson(app, {
                  hiddenTools: TOOLS.filter((other) => (other === tool ? isHidden : hiddenTools.includes(other))),
                })
              }
            />
          ),
      )}
    </fieldset>
  );
}

export default function HandoutDialog(): ReactNode {
  const draft = useDocument((state) => state.scenario);
  const { exercise = false } = draft.lesson ?? {};
  const problems = useMemo(() => (isAssignment(draft) ? problemsOf(draft) : null), [draft]);
  const known = useSolvabilities();
  const faulty = problems?.filter((problem) => known[keyOf(problem)]?.standing === "faulty") ?? [];
  const unproven = (problems ?? []).filter(
    (problem) =>
      (problem.page.kind === "ruleTask" || (problem.page.kind === "task" && !problem.page.outcome)) &&
      known[keyOf(problem)]?.standing !== "solvable",
  );
  const obstacles = [
    ...useMemo(() => [...obstaclesIn(draft), ...(problems ? givenAway(draft) : [])], [draft, problems]),
    ...faulty.map(({ number }) => `Problem ${number + 1}: the checker has found something wrong with it.`),
  ];
  return (
    <Dialog title="Hand out">
      {!problems && (
        <div>
          <CheckField
            label="This is an exercise: students answer with a link"
            value={exercise}
            onChange={(isExercise) => changeLesson(app, { exercise: isExercise, hiddenTools: isExercise ? TOOLS : [] })}
          />
          <p className="pl-6 text-muted">An exercise fixes the cluster and its rules, and leaves your solution out.</p>
        </div>
      )}
      {!problems && <HiddenTools draft={draft} />}
      {obstacles.length === 0 ? (
        <>
          {unproven.length > 0 && (
            <p role="status" className="callout">
              Not yet shown to be solvable: problem {listed(unproven.map(({ number }) => String(number + 1)))}. See the
              list below.
            </p>
          )}
          <Ready draft={draft} />
        </>
      ) : (
        <div role="status" className="callout">
          <p className="font-semibold">Not ready to hand out</p>
          <ul>
            {obstacles.map((obstacle) => (
              <li key={obstacle}>{obstacle}</li>
            ))}
          </ul>
        </div>
      )}
      {problems && (
        <>
          <Disclosure title="Tools for students">
            <HiddenTools draft={draft} />
          </Disclosure>
          <ProblemChecks problems={problems} />
        </>
      )}
    </Dialog>
  );
}
