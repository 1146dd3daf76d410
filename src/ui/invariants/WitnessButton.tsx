import type { ReactNode } from "react";
import type { Broken } from "../../scenario/run/verdict";
import { currentDocument } from "../../store/document";
import { marksOfViolation } from "../../store/marks";
import { select, useView } from "../../store/view";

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
