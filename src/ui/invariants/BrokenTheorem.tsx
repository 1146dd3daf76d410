import type { ReactNode } from "react";
import { namesOf } from "../../explain/names";
import { narratorOf } from "../../explain/narrator";
import { PROPERTY_TEXTS } from "../../explain/properties";
import { RULE_TEXTS } from "../../explain/rules";
import { describeBroken } from "../../explain/violations";
import { incompatibleBootstraps } from "../../properties/notions";
import type { Broken } from "../../scenario/run/verdict";
import { useFrame, useRun } from "../../store/document";
import { subjectOfViolation } from "../../store/marks";
import { useIsSelected } from "../../store/view";
import { Slot } from "../shell/Slot";
import { StepLink } from "../widgets/StepLink";
import { useViolation } from "./PropertyList";
import { WitnessButton } from "./WitnessButton";

/** Where the trouble began, which is often long before a theorem fails. */
function Origin(): ReactNode {
  const { firstCrack, firstSkip: cause } = useFrame();
  const { params, setup } = useRun();
  const rivals = incompatibleBootstraps(params);
  return (
    <>
      {firstCrack && (
        <p>
          The proof’s invariant first gave way at <StepLink step={firstCrack.since} />: “
          {PROPERTY_TEXTS[firstCrack.property].title}”.
        </p>
      )}
      {cause && (
        <p>
          {cause.step === firstCrack?.since ? (
            "That step"
          ) : (
            <>
              At <StepLink step={cause.step} />, a step
            </>
          )}{" "}
          went through only because “{RULE_TEXTS[cause.rule].title}” is off.
        </p>
      )}
      {rivals && (
        <p>
          The theorems assume that the first voters’ majorities overlap. Those of{" "}
          {rivals.map(namesOf(setup).set).join(" and ")} need not.
        </p>
      )}
      {params.strategy !== "default" && (
        <p>The theorems assume the default election strategy; this cluster has another.</p>
      )}
    </>
  );
}

export function BrokenTheorem({
  violation,
  isFirst,
}: {
  readonly violation: Broken;
  readonly isFirst: boolean;
}): ReactNode {
  const { property, since } = violation;
  const { title, detail } = describeBroken(narratorOf(useRun()), useFrame(), property);
  const isOfSafety = useViolation(property) !== undefined;
  // One fault tends to break several theorems. The first tells the story; the others open when selected.
  const isOpen = useIsSelected(subjectOfViolation(property)) || isFirst;
  return (
    <li
      data-broken={property}
      className={`flex flex-col gap-1.5 text-note/snug ${isOpen ? "rounded-xl border border-danger/40 bg-danger-soft p-3" : ""}`}
    >
      <WitnessButton violation={violation} className="text-sm font-bold text-danger">
        ✕ {title}
      </WitnessButton>
      {isOpen && (
        <p>
          {detail} Broken since <StepLink step={since} />. <span className="code">{property}</span>
        </p>
      )}
      {isFirst && isOfSafety && <Origin />}
      {isFirst && (
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          <Slot name="violation" props={{ property }} />
        </div>
      )}
    </li>
  );
}
