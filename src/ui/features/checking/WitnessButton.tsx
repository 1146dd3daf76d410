import type { ReactNode } from "react";
import type { Broken } from "../../../analysis/brokenProperties";
import { marksOfViolation, subjectOfViolation } from "../../../store/marks";
import { toggleSelection, useIsSelected } from "../../kit/app";

/** A violation's title, which selects its witnesses. */
export function WitnessButton({
  violation,
  className,
  children,
}: {
  readonly violation?: Broken;
  readonly className: string;
  readonly children: ReactNode;
}): ReactNode {
  const isSelected = useIsSelected(subjectOfViolation(violation?.property ?? ""));
  if (!violation) return <p className={className}>{children}</p>;
  return (
    <button
      type="button"
      aria-pressed={isSelected}
      title="Highlight what breaks it"
      className={`text-left hover:underline aria-pressed:underline ${className}`}
      onClick={() => toggleSelection((run, frame) => marksOfViolation(run, frame, violation))}
    >
      {children}
    </button>
  );
}
