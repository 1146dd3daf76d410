import { type ReactNode, use, useMemo, useState } from "react";
import { holdsAttempt, isTeachersCopy, outgoing } from "../../../lessons/sharing";
import { LIMITS } from "../../../scenario/limits";
import { fragmentOf, type Position } from "../../../scenario/link";
import { counted, formatCount } from "../../../scenario/text";
import { saveScenario } from "../../../store/files";
import { dataOf } from "../../../store/links";
import { app, currentDocument, usePreferences } from "../../kit/app";
import { CopyField } from "../../kit/CopyField";
import { Dialog } from "../../kit/Dialog";
import { Field } from "../../kit/fields";
import { Late } from "../../kit/Guarded";
import { baseAddress, reachOf, useShareBase } from "../../kit/linkBase";
import { Slot } from "../../kit/Slot";

const REACH = {
  computer:
    "This link opens only on this computer. For other people, give the address where ZenScope is published, or send the file.",
  network: "This link opens only within this network.",
  anywhere: "",
};

function PublicBase({ warning }: { readonly warning: string }): ReactNode {
  const typed = usePreferences((state) => state.publicBase);
  const isWrong = typed.trim() !== "" && !baseAddress(typed);
  return (
    <div className={`flex flex-col gap-2 ${warning ? "callout" : ""}`}>
      {warning && <p role="note">{warning}</p>}
      <Field label="Public address of ZenScope">
        <input
          className="input"
          inputMode="url"
          placeholder="https://example.org/zenscope/"
          value={typed}
          aria-invalid={isWrong}
          onChange={({ target }) => app.preferences.setState({ publicBase: target.value })}
        />
      </Field>
      {isWrong && <p>That is not a web address, so it is not used.</p>}
    </div>
  );
}

function Link({ position, isOpenRun }: { readonly position: Position; readonly isOpenRun: boolean }): ReactNode {
  const { scenario, cursor } = position;
  const base = useShareBase();
  const fragment = fragmentOf(use(dataOf(scenario)), cursor);
  const link = base + fragment;
  const save = (look: string): ReactNode => (
    <button type="button" className={look} onClick={() => saveScenario(app, scenario)}>
      Save as a file
    </button>
  );
  if (fragment.length > LIMITS.linkLength) {
    return (
      <>
        <p>
          This run needs {counted(fragment.length, "character")}, and a link can have {formatCount(LIMITS.linkLength)}.
          It is kept in this browser; to share it, send the file.
        </p>
        {save("btn btn-primary self-start")}
      </>
    );
  }
  return (
    <>
      <p className="text-muted">
        {isOpenRun
          ? `The link holds the whole run, with its branches and notes, and opens at step ${cursor}.`
          : "The link opens at the first page, with no solution and none of your steps."}{" "}
        Nothing is uploaded.
      </p>
      <CopyField label="Link" text={link} copyLabel="Copy link">
        {save("btn")}
      </CopyField>
      <PublicBase warning={REACH[reachOf(base)]} />
      <Slot name="share" props={{ link, isOpenRun }} />
    </>
  );
}

interface ChoiceProps {
  readonly isTeachers: boolean;
  readonly withSolution: boolean | null;
  readonly onChange: (withSolution: boolean) => void;
}

function SolutionChoice({ isTeachers, withSolution, onChange }: ChoiceProps): ReactNode {
  const choices = [
    [false, "The exercise alone, for students"],
    [true, isTeachers ? "My own copy, with my solution and steps" : "My answer, with the steps that I took"],
  ] as const;
  return (
    <fieldset className="flex flex-col gap-1">
      <legend className="heading mb-1">What to share</legend>
      {choices.map(([value, title]) => (
        <label key={title} className="flex min-h-6 items-center gap-2">
          <input
            type="radio"
            name="solution"
            className="size-4 shrink-0"
            checked={withSolution === value}
            onChange={() => onChange(value)}
          />
          {title}
        </label>
      ))}
    </fieldset>
  );
}

export default function ShareDialog(): ReactNode {
  const open = useMemo(currentDocument, []);
  const isTeachers = isTeachersCopy(open.scenario);
  // Steps on a student's copy are an answer to hand in, or a teacher's try. Only the user knows which.
  const isAsked = useMemo(() => !isTeachers && holdsAttempt(open.scenario), [isTeachers, open]);
  const [withSolution, setWithSolution] = useState(isAsked ? null : !isTeachers);
  const shared = withSolution === null ? null : outgoing(open, withSolution);
  return (
    <Dialog title="Share">
      {(isTeachers || isAsked) && <SolutionChoice {...{ isTeachers, withSolution }} onChange={setWithSolution} />}
      {shared && (
        <Late>
          <Link position={shared} isOpenRun={shared === open} />
        </Late>
      )}
    </Dialog>
  );
}
