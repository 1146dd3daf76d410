import type { ReactNode } from "react";
import { namesOf } from "../../explain/names";
import { narratorOf } from "../../explain/narrator";
import { PROPERTY_TEXTS } from "../../explain/properties";
import { RULE_TEXTS } from "../../explain/rules";
import { describeBroken, violationDetail } from "../../explain/violations";
import type { Violation } from "../../properties/audit";
import {
  CONJECTURE_ID,
  CONJUNCT_IDS,
  CORE_THEOREM_IDS,
  isConjunct,
  type PropertyId,
  THEOREM_IDS,
} from "../../properties/catalogue";
import { incompatibleBootstraps } from "../../properties/notions";
import { type Broken, brokenTheorems } from "../../scenario/run/verdict";
import { currentDocument, useDocument, useFrame, useRun } from "../../store/document";
import { marksOfViolation } from "../../store/marks";
import { select, useView } from "../../store/view";
import { Slot } from "../shell/Slot";
import { Disclosure, Section } from "../widgets/Section";
import { StepLink } from "../widgets/StepLink";

const useViolation = (property: string): Violation | undefined =>
  useDocument((state) => state.frame.audit.violations.find((violation) => violation.property === property));

/** A violation's title, which selects its witnesses. */
function WitnessButton({
  violation,
  className,
  children,
}: {
  readonly violation?: Broken;
  readonly className: string;
  readonly children: ReactNode;
}): ReactNode {
  const isSelected = useView((state) => state.marks?.subject === `violation ${violation?.property}`);
  if (!violation) return <p className={className}>{children}</p>;
  const toggle = (): void => {
    const { run, frame } = currentDocument();
    select(isSelected ? null : marksOfViolation(run, frame, violation));
  };
  return (
    <button
      type="button"
      aria-pressed={isSelected}
      title="Highlight what breaks it"
      className={`text-left hover:underline aria-pressed:underline ${className}`}
      onClick={toggle}
    >
      {children}
    </button>
  );
}

/** Where the trouble began, which is often long before a theorem fails. */
function Origin(): ReactNode {
  const { firstCrack, cause } = useFrame();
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

function BrokenTheorem({ violation, isFirst }: { readonly violation: Broken; readonly isFirst: boolean }): ReactNode {
  const { property, since } = violation;
  const { title, detail } = describeBroken(narratorOf(useRun()), useFrame(), property);
  const isOfSafety = useViolation(property) !== undefined;
  // One fault tends to break several theorems. The first tells the story; the others open when selected.
  const isOpen = useView((state) => isFirst || state.marks?.subject === `violation ${property}`);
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

/** A property that holds, or one that fails without being a theorem: that is no alarm, so it is not red. */
function PropertyRow({ id, isDetailed }: { readonly id: PropertyId; readonly isDetailed?: boolean }): ReactNode {
  const violation = useViolation(id);
  const detail = useDocument(
    ({ run, frame }) =>
      violation && frame.audit.violations.includes(violation) && violationDetail(narratorOf(run), frame, violation),
  );
  const { title, says } = PROPERTY_TEXTS[id];
  return (
    <li data-property={id} className="flex gap-2" title={isDetailed ? undefined : says}>
      <span
        role="img"
        aria-label={violation ? "fails" : "holds"}
        className={`w-3.5 shrink-0 font-bold ${violation ? "" : "text-good"}`}
      >
        {violation ? "✕" : "✓"}
      </span>
      <div className="min-w-0">
        <WitnessButton violation={violation} className={violation ? "font-semibold" : ""}>
          {title}
        </WitnessButton>
        {(isDetailed || violation) && (
          <p className="text-note/snug text-muted">
            {detail || says}{" "}
            {violation && (
              <>
                Since <StepLink step={violation.since} />.{" "}
              </>
            )}
            <span className="code">{id}</span>
          </p>
        )}
      </div>
    </li>
  );
}

function PropertyList({
  ids,
  isDetailed,
}: {
  readonly ids: readonly PropertyId[];
  readonly isDetailed?: boolean;
}): ReactNode {
  return (
    <ul className="flex flex-col gap-1.5 empty:hidden">
      {ids.map((id) => (
        <PropertyRow key={id} id={id} isDetailed={isDetailed} />
      ))}
    </ul>
  );
}

function AllProperties(): ReactNode {
  return (
    <>
      <h3 className="heading mt-1">Safety theorems</h3>
      <PropertyList ids={THEOREM_IDS} isDetailed />
      <h3 className="heading mt-2">A conjecture that is false</h3>
      <PropertyList ids={[CONJECTURE_ID]} isDetailed />
      <h3 className="heading mt-2">The inductive invariant</h3>
      <p className="text-note/snug text-muted">
        The proof shows that every step keeps all of these, and that the theorems follow from them.
      </p>
      <PropertyList ids={CONJUNCT_IDS} isDetailed />
    </>
  );
}

export function InvariantPanel(): ReactNode {
  const frame = useFrame();
  const broken = brokenTheorems(frame).toSorted((a, b) => a.since - b.since);
  const failing = frame.audit.violations.map(({ property }) => property);
  const cracks = frame.audit.violations
    .filter(({ property }) => isConjunct(property))
    .sort((a, b) => a.since - b.since);
  return (
    <>
      <Section title={broken.length > 0 ? "What is broken" : "What must always hold"}>
        <ul aria-live="polite" className="flex flex-col gap-2 empty:hidden">
          {broken.map((violation, index) => (
            <BrokenTheorem key={violation.property} violation={violation} isFirst={index === 0} />
          ))}
        </ul>
        <PropertyList ids={CORE_THEOREM_IDS.filter((id) => !failing.includes(id))} />
        {broken.length === 0 && cracks.length > 0 && (
          <div className="flex flex-col gap-2 rounded-xl border border-edge p-3">
            <p className="text-note/snug">
              No theorem is broken, but the invariant that their proof rests on has given way:
            </p>
            <PropertyList ids={cracks.slice(0, 2).map(({ property }) => property)} />
          </div>
        )}
        {failing.includes(CONJECTURE_ID) && broken.length === 0 && (
          <div className="flex flex-col gap-2 rounded-xl border p-3">
            <p className="text-note/snug">A curiosity, not an alarm: this conjecture is no theorem, and fails here.</p>
            <PropertyList ids={[CONJECTURE_ID]} />
          </div>
        )}
        <Disclosure title="All theorems and invariants">
          <AllProperties />
        </Disclosure>
      </Section>
      <Slot name="invariants" props={{}} />
    </>
  );
}
