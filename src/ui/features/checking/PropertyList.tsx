import { memo, type ReactNode } from "react";
import { narratorOf } from "../../../explain/narrator";
import { propertyTitle } from "../../../explain/properties";
import { PROPERTY_MEANINGS } from "../../../explain/propertyMeanings";
import { violationDetail } from "../../../explain/violations";
import type { PropertyId } from "../../../properties/catalogue";
import { useDocument } from "../../kit/app";
import { Tick } from "../../kit/Tick";
import { StepLink } from "../../views/StepLink";
import { useViolation } from "./useViolation";
import { WitnessButton } from "./WitnessButton";

/** A property that holds, or one that fails without being a theorem: that is no alarm, so it is not red. */
const PropertyRow = memo(function PropertyRow({
  id,
  isDetailed,
}: {
  readonly id: PropertyId;
  readonly isDetailed?: boolean;
}): ReactNode {
  const violation = useViolation(id);
  const detail = useDocument(
    ({ run, frame }) =>
      violation && frame.audit.violations.includes(violation) && violationDetail(narratorOf(run), frame, violation),
  );
  const isWithheld = useDocument(({ frame }) => frame.inference?.withheld.some(({ property }) => property === id));
  const title = propertyTitle(id);
  const says = PROPERTY_MEANINGS[id];
  return (
    <Tick id={id} state={violation ? "fails" : isWithheld ? "unknown" : "holds"} title={isDetailed ? undefined : says}>
      <WitnessButton violation={violation} className={violation ? "font-semibold" : ""}>
        {title}
      </WitnessButton>
      {isWithheld && <p className="text-note/snug text-muted">No verdict: it would rest on inferred steps.</p>}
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
    </Tick>
  );
});

export function PropertyList({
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
