import type { ReactNode } from "react";
import { type Broken, firstInvariantViolation } from "../../../analysis/brokenProperties";
import { onlyAssumesMajorities } from "../../../analysis/majorityAssertion";
import { isToolStep } from "../../../engine/nodeTool";
import { frameAt } from "../../../engine/replay";
import { describeCause } from "../../../explain/cause";
import { namesOf } from "../../../explain/names";
import { narratorOf } from "../../../explain/narrator";
import { propertyTitle } from "../../../explain/properties";
import { tell } from "../../../explain/tell";
import { describeBroken } from "../../../explain/violations";
import { incompatibleBootstraps } from "../../../properties/notions";
import type { Violation } from "../../../properties/violation";
import { isOwnInvariant } from "../../../scenario/format/propertyNames";
import { subjectOfViolation } from "../../../store/marks";
import { useFrame, useIsSelected, useRun } from "../../kit/app";
import { Slot } from "../../kit/Slot";
import { StepLink } from "../../views/StepLink";
import { useCause } from "./useCause";
import { useViolation } from "./useViolation";
import { WitnessButton } from "./WitnessButton";

/** Where the trouble began, which is often long before a theorem fails. */
function Origin({ violation }: { readonly violation: Violation }): ReactNode {
  const frame = useFrame();
  const conjunct = firstInvariantViolation(frame);
  const cause = useCause(violation);
  const run = useRun();
  const { params, setup } = run;
  const tool =
    frame.firstToolStep && run.frames.findLast(({ index, step }) => index <= frame.index && isToolStep(step));
  const rivals = incompatibleBootstraps(params);
  return (
    <>
      {conjunct && (
        <p>
          The proof’s invariant first failed at <StepLink step={conjunct.since} />: “{propertyTitle(conjunct.property)}
          ”.
        </p>
      )}
      {typeof cause === "object" && (
        <p>
          The cause is <StepLink step={cause.step} />. {describeCause(params, cause)}{" "}
          {"tool" in cause && tell(run, frameAt(run, cause.step))}
        </p>
      )}
      {tool && (typeof cause !== "object" || cause.step !== tool.index) && (
        <p>
          At <StepLink step={tool.index} />, {tell(run, tool)}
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
  const [run, frame] = [useRun(), useFrame()];
  const { title, detail } = describeBroken(narratorOf(run), frame, property);
  // What a safe edit is bound to break has the colour of edits, and raises no alarm.
  const [box, ink] = onlyAssumesMajorities(run.params, frame, violation)
    ? ["border-off/40 bg-off-soft", "text-off"]
    : ["border-danger/40 bg-danger-soft", "text-danger"];
  const isOwn = isOwnInvariant(property);
  const ofSafety = useViolation(property);
  // One fault tends to break several theorems. The first tells the story; the others open when selected.
  const isOpen = useIsSelected(subjectOfViolation(property)) || isFirst;
  return (
    <li
      data-broken={property}
      className={`flex flex-col gap-1.5 text-note/snug ${isOpen ? `rounded-xl border p-3 ${box}` : ""}`}
    >
      <WitnessButton violation={violation} className={`text-sm font-bold wrap-anywhere ${ink}`}>
        ✕ {title}
      </WitnessButton>
      {isOpen && (
        <p>
          {detail} Broken since <StepLink step={since} />. {!isOwn && <span className="code">{property}</span>}
        </p>
      )}
      {isFirst && ofSafety && !isOwn && <Origin violation={ofSafety} />}
      {isFirst && (
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          <Slot name="violation" props={{ property }} />
        </div>
      )}
    </li>
  );
}
