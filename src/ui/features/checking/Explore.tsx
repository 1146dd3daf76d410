import type { ReactNode } from "react";
import type { Broken } from "../../../analysis/brokenProperties";
import { changedRulesBehind } from "../../../analysis/cause";
import { frameAt } from "../../../engine/replay";
import { describeCause } from "../../../explain/cause";
import { propertyTitle } from "../../../explain/properties";
import { brokenTitle } from "../../../explain/statusLine";
import { isEditedRule } from "../../../model/missingRule";
import { isPreVoteTheorem } from "../../../properties/preVoteTheorems";
import { isOwnInvariant } from "../../../scenario/format/propertyNames";
import { counted } from "../../../scenario/text";
import { dimAllButPast, replayWithRulesOn, shorten } from "../../../store/search/counterexample";
import { app, dimSteps, goTo, notify, useDocument, useRun, useView } from "../../kit/app";
import { Section } from "../../kit/Section";
import { showPanel } from "../../kit/surfaces";
import { useCause } from "./useCause";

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
      <span className="block text-note/snug wrap-anywhere text-muted">{children}</span>
    </button>
  );
}

function DimButton({ damage }: { readonly damage: Broken }): ReactNode {
  const isDimmed = useView((state) => state.dimmed !== null);
  const dim = (): void => {
    const count = dimAllButPast(app, damage);
    notify(
      count > 0
        ? `Dimmed ${counted(count, "step")} that played no part in the damage.`
        : "Every step of this run plays a part in the damage.",
    );
  };
  return (
    <button type="button" className="btn" aria-pressed={isDimmed} onClick={isDimmed ? () => dimSteps(null) : dim}>
      Dim unrelated steps
    </button>
  );
}

export function Explore({ damage }: { readonly damage: Broken }): ReactNode {
  const run = useRun();
  const cause = useCause(damage);
  const isAllowed = isOwnInvariant(damage.property) && !frameAt(run, damage.since).firstSkip;
  const changed = changedRulesBehind(run.params, damage);
  const rules = changed.length > 1 ? "rules" : "rule";
  const needsChange = isPreVoteTheorem(damage.property) ? changed.length > 0 : frameAt(run, damage.since).firstSkip;
  const title = isPreVoteTheorem(damage.property)
    ? propertyTitle(damage.property)
    : brokenTitle(run.params, frameAt(run, damage.since), damage.property);
  return (
    <Section title="How this run goes wrong">
      {typeof cause === "object" ? (
        <Jump step={cause.step} title="Jump to the cause">
          {describeCause(run.params, cause)}
        </Jump>
      ) : (
        <p className="text-note/snug text-muted">
          {isAllowed
            ? "The real rules allow every step that leads to this, so they do not guarantee this invariant."
            : cause
              ? describeCause(run.params, cause)
              : "Looking for the cause…"}
        </p>
      )}
      <Jump step={damage.since} title="Jump to the damage">
        “{title}” breaks.
      </Jump>
      <div className="flex flex-wrap gap-1.5">
        {needsChange && (
          <button type="button" className="btn" onClick={() => replayWithRulesOn(app, damage)}>
            Replay with the {changed.some((rule) => isEditedRule(run.params, rule)) ? `real ${rules}` : `${rules} on`}
          </button>
        )}
        <DimButton damage={damage} />
        <button
          type="button"
          className="btn"
          disabled={damage.since === 0}
          onClick={() => {
            showPanel("search");
            shorten(app, damage);
          }}
        >
          Shorten
        </button>
      </div>
    </Section>
  );
}
