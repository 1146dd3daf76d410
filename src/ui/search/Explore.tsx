import { useSelector } from "@xstate/react";
import { type ReactNode, useMemo } from "react";
import { PROPERTY_TEXTS } from "../../explain/properties";
import { RULE_TEXTS } from "../../explain/rules";
import { modelRulesOff } from "../../model/missingRule";
import type { Violation } from "../../properties/audit";
import { frameAt } from "../../scenario/run/replay";
import { counted } from "../../scenario/text";
import { goTo, useDocument, useRun } from "../../store/document";
import { notify } from "../../store/notice";
import { search } from "../../store/search";
import { causeOf, damageIn, dimAllButPast, replayWithRulesOn, shorten } from "../../store/searchExploring";
import { dimSteps, useView } from "../../store/view";
import { showPanel } from "../shell/surfaces";
import { Section } from "../widgets/Section";

/** What the open run breaks: if it is among them, the property that the last search found. */
export function useDamage(): Violation | undefined {
  const run = useRun();
  const wanted = useSelector(search, ({ context }) => context.result?.finding?.property);
  return useMemo(() => damageIn(run, wanted), [run, wanted]);
}

function Jump({
  step,
  title,
  children,
}: {
  readonly step: number;
  readonly title: string;
  readonly children: ReactNode;
}): ReactNode {
  const isHere = useDocument((state) => state.cursor === step);
  return (
    <button
      type="button"
      aria-current={isHere ? "step" : undefined}
      className={`rounded-xl border px-3 py-2 text-left hover:bg-hover ${isHere ? "border-ink" : "border-edge/70"}`}
      onClick={() => goTo(step)}
    >
      <span className="flex justify-between gap-2 font-medium">
        {title} <span className="shrink-0 font-normal text-muted">step {step}</span>
      </span>{" "}
      <span className="block text-note/snug text-muted">{children}</span>
    </button>
  );
}

function DimButton({ damage }: { readonly damage: Violation }): ReactNode {
  const isDimmed = useView((state) => state.dimmed !== null);
  const dim = (): void => {
    const count = dimAllButPast(damage);
    notify(
      count > 0
        ? `Dimmed ${counted(count, "step")} that the damage does not follow from.`
        : "The damage follows from every step of this run.",
    );
  };
  return (
    <button type="button" className="btn" aria-pressed={isDimmed} onClick={isDimmed ? () => dimSteps(null) : dim}>
      Dim unrelated steps
    </button>
  );
}

export function Explore({ damage }: { readonly damage: Violation }): ReactNode {
  const run = useRun();
  const { firstSkip: cause, firstCrack } = frameAt(run, damage.since);
  const causeStep = causeOf(run, damage);
  return (
    <Section title="How this run goes wrong">
      {causeStep !== undefined && (
        <Jump step={causeStep} title="Jump to the cause">
          {cause
            ? `“${RULE_TEXTS[cause.rule].title}” would have stopped it.`
            : firstCrack && `“${PROPERTY_TEXTS[firstCrack.property].title}” gives way.`}
        </Jump>
      )}
      <Jump step={damage.since} title="Jump to the damage">
        “{PROPERTY_TEXTS[damage.property].title}” breaks.
      </Jump>
      <div className="flex flex-wrap gap-1.5">
        {cause && (
          <button type="button" className="btn" onClick={() => replayWithRulesOn(damage)}>
            Replay with the {modelRulesOff(run.params).length > 1 ? "rules" : "rule"} on
          </button>
        )}
        <DimButton damage={damage} />
        <button
          type="button"
          className="btn"
          onClick={() => {
            showPanel("search");
            shorten(damage);
          }}
        >
          Shorten
        </button>
      </div>
    </Section>
  );
}
