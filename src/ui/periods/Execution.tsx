import { type ReactNode, useState } from "react";
import { counted, namesOf } from "../../explain/names";
import { narratorOf, tell } from "../../explain/narrator";
import { offerTitle } from "../../explain/offers";
import { sentenceOf } from "../../explain/sentences";
import { advance } from "../../scenario/run/advance";
import type { OpenPeriod } from "../../scenario/run/frame";
import { isDelivery } from "../../scenario/scenario";
import { goTo, take, useDocument } from "../../store/document";
import { previewing } from "../widgets/previewing";
import { Section } from "../widgets/Section";
import { useHint } from "./actions";

const ROWS = 8;

export function Hint(): ReactNode {
  const { run, frame } = useDocument();
  const step = useHint((hint) => (hint.frame === frame ? hint.step : undefined));
  return (
    <div aria-live="polite" className="empty:hidden">
      {step && (
        <button
          type="button"
          className="btn w-full justify-start py-1 text-left"
          onClick={() => take([step])}
          {...previewing([step])}
        >
          Next:{" "}
          {isDelivery(step)
            ? offerTitle(namesOf(run.setup), frame.cluster.sent, step)
            : sentenceOf(narratorOf(run), frame, advance(run.params, frame, step))}
        </button>
      )}
    </div>
  );
}

/** The period's accepted model steps, which are the Lean's execution. */
export function Execution({ period }: { readonly period: OpenPeriod }): ReactNode {
  const { run, frame } = useDocument();
  const [rows, setRows] = useState(ROWS);
  const taken = run.frames.slice(period.beganAt, frame.index + 1).filter(({ outcome }) => outcome.type === "accepted");
  const names = namesOf(run.setup);
  return (
    <Section title={`The execution · ${counted(taken.length, "step")}`}>
      {taken.length === 0 && (
        <p className="text-[13px]/snug text-muted">Empty so far. Each step taken now extends it.</p>
      )}
      {taken.length > rows && (
        <button type="button" className="link min-h-6 self-start text-muted" onClick={() => setRows(rows * 4)}>
          {counted(taken.length - rows, "earlier step")}
        </button>
      )}
      <ol className="text-[13px]/snug empty:hidden">
        {taken.slice(-rows).map((shown) => (
          <li key={shown.index}>
            <button
              type="button"
              className="flex min-h-6 w-full items-center gap-2 rounded text-left hover:bg-hover"
              onClick={() => goTo(shown.index)}
            >
              <span className="min-w-5 shrink-0 text-right text-muted tabular-nums">{shown.index}</span>
              <span className="min-w-0 flex-1">
                {shown.step && isDelivery(shown.step)
                  ? offerTitle(names, shown.cluster.sent, shown.step)
                  : tell(run, shown)}
              </span>
              <span className="code shrink-0">{shown.step?.kind}</span>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}
