import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useRef } from "react";
import { narratorOf } from "../../explain/narrator";
import { sentenceOf } from "../../explain/sentences";
import { isExclusion } from "../../model/exclusions";
import { advance, advanceAll } from "../../scenario/run/advance";
import type { Step } from "../../scenario/scenario";
import { isToolAllowed } from "../../scenario/tools";
import { take, useDocument } from "../../store/document";
import { closeForm, showPicture } from "../shell/surfaces";
import { IconButton } from "./IconButton";

interface FrameProps {
  readonly title: string;
  readonly onSubmit: (event: FormEvent<HTMLFormElement>) => void;
  readonly children: ReactNode;
}

/** The frame of whatever is passed to `showForm`. */
export function FormFrame({ title, onSubmit, children }: FrameProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    form.current?.focus({ preventScroll: true });
    form.current?.scrollIntoView({ block: "nearest" });
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <form
      ref={form}
      tabIndex={-1}
      aria-label={title}
      className="flex max-lg:scroll-mb-20 flex-col gap-3 rounded-xl border border-edge/70 p-3 pt-1.5 outline-none"
      onKeyDown={(event) => event.key === "Escape" && closeForm()}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event);
      }}
    >
      <div className="-mr-1.5 -mb-1.5 flex items-center justify-between">
        <h2 className="font-semibold">{title}</h2>
        <IconButton icon={X} title="Cancel" onClick={closeForm} />
      </div>
      {children}
    </form>
  );
}

interface Props {
  readonly title: string;
  /** The steps that the fields describe. The last one is told before it is taken. */
  readonly steps: readonly Step[];
  readonly submitLabel: string;
  /** A second button, which takes those steps and all that follows from them. */
  readonly shortcut?: { readonly label: string; readonly steps: () => readonly Step[] };
  readonly children: ReactNode;
}

export function StepForm({ title, steps, submitLabel, shortcut, children }: Props): ReactNode {
  const { run, frame, scenario } = useDocument();
  const last = steps.at(-1);
  const before = advanceAll(run.params, frame, steps.slice(0, -1));
  const after = last && advance(run.params, before, last);
  const rule = after?.outcome.type === "refused" ? after.outcome.rule : null;
  const isExcluded = rule !== null && isExclusion(rule);
  const finish = (taken: readonly Step[]): void => {
    if (!take(taken)) return;
    closeForm();
    showPicture();
  };
  return (
    <FormFrame title={title} onSubmit={() => finish(isExcluded ? [{ kind: "endPeriod" }, ...steps] : steps)}>
      {children}
      {after && (
        <p className="text-muted">
          {sentenceOf(narratorOf(run), before, after)} {rule && <span className="code">{rule}</span>}
        </p>
      )}
      {/* In sight however many fields are unfolded. */}
      <div className="sticky bottom-15 -my-2 flex flex-wrap gap-2 bg-surface py-2 lg:-bottom-4">
        <button type="submit" disabled={!last} className={rule ? "btn" : "btn btn-primary"}>
          {isExcluded ? "End the period and do it" : rule ? "Try it anyway" : submitLabel}
        </button>
        {shortcut && !rule && isToolAllowed(scenario, "shortcuts") && (
          <button
            type="button"
            className="btn max-w-full"
            onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && finish(shortcut.steps())}
          >
            <span className="truncate">{shortcut.label}</span>
          </button>
        )}
      </div>
    </FormFrame>
  );
}
