import { type ReactNode, useEffect, useMemo, useState } from "react";
import { beginStep } from "../../../analysis/periods/proposal";
import { judgeStepRange } from "../../../analysis/periods/stepRange";
import { frameAt, type Run } from "../../../engine/replay";
import { describeStepRange } from "../../../explain/liveness/stepRange";
import { namesOf } from "../../../explain/names";
import { tell } from "../../../explain/tell";
import type { Period } from "../../../model/periods";
import { hypothesesOf } from "../../../properties/hypotheses";
import { withSteps } from "../../../scenario/edits";
import { currentDocument, dimSteps, edit, useRun } from "../../kit/app";
import { NumberField } from "../../kit/fields";
import { Section } from "../../kit/Section";
import { closePanel } from "../../kit/surfaces";
import { StepLink } from "../../views/StepLink";
import { Hypotheses } from "./Hypotheses";

interface ChosenRange {
  readonly first: number;
  readonly last: number;
}

/** Up to the current step, from where a period would naturally begin: after a bootstrap or a publication. */
function defaultRange(): ChosenRange {
  const { run, cursor } = currentDocument();
  const last = cursor || run.steps.length;
  const opening = run.steps
    .slice(0, last - 1)
    .findLastIndex(({ kind }) => kind === "bootstrap" || kind === "clientValue");
  return { first: opening + 2, last };
}

function markAsPeriod({ first, last }: ChosenRange, period: Period): void {
  const isMarked = edit(({ scenario }) => {
    const steps = scenario.steps.toSpliced(last, 0, { kind: "endPeriod" }).toSpliced(first - 1, 0, beginStep(period));
    return { scenario: withSteps(scenario, steps), cursor: last + 1 };
  });
  if (isMarked) closePanel("stepRange");
}

function Verdict({ run, first, last }: ChosenRange & { readonly run: Run }): ReactNode {
  const verdict = useMemo(() => judgeStepRange(run, first, last), [run, first, last]);
  useEffect(() => {
    dimSteps(new Set(run.frames.flatMap(({ index }) => (index < first || index > last ? index : []))));
    return () => dimSteps(null);
  }, [run, first, last]);
  const { period, firstRestricted, isIdle } = verdict.best;
  const names = namesOf(run.setup);
  const { title, detail } = describeStepRange(verdict, names);
  const { params } = run;
  const start = frameAt(run, first - 1);
  const { cluster } = start;
  const touchesPeriod = run.frames.slice(first - 1, last + 1).some((frame) => frame.period);
  return (
    <>
      <div role="status" className="flex flex-col gap-1.5">
        <p className="font-semibold">{title}</p>
        {firstRestricted && (
          <p>
            At <StepLink step={firstRestricted.step} />: {tell(run, frameAt(run, firstRestricted.step))}
          </p>
        )}
        <p className="text-note/snug text-muted">{detail}</p>
      </div>
      {!firstRestricted && !isIdle && (
        <>
          <Hypotheses hypotheses={hypothesesOf(params, start, period)} scene={{ params, period, cluster, names }} />
          {!touchesPeriod && (
            <button type="button" className="btn self-start" onClick={() => markAsPeriod({ first, last }, period)}>
              Mark it as a period
            </button>
          )}
        </>
      )}
    </>
  );
}

export default function StepRangePanel(): ReactNode {
  const run = useRun();
  const [chosen, setChosen] = useState(defaultRange);
  const count = run.steps.length;
  const [first, last] = [chosen.first, chosen.last].map((step) => Math.max(1, Math.min(step, count))) as [
    number,
    number,
  ];
  return (
    <Section title="Is it a stable period?">
      <div className="flex gap-2">
        <NumberField
          label="From step"
          min={1}
          max={count}
          value={first}
          onChange={(step) => setChosen({ first: step, last })}
        />
        <NumberField
          label="To step"
          min={1}
          max={count}
          value={last}
          onChange={(step) => setChosen({ first, last: step })}
        />
      </div>
      {first <= last && last <= count ? (
        <Verdict run={run} first={first} last={last} />
      ) : (
        <p className="text-muted">There are no steps in this range.</p>
      )}
    </Section>
  );
}
