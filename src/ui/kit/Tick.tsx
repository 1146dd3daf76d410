import type { ReactNode } from "react";

const TICKS = {
  holds: ["✓", "text-good"],
  unknown: ["?", "text-muted"],
  waiting: ["○", "text-muted"],
  // A failure whose hypotheses were not met is a lesson, and so is not red.
  fails: ["✕", ""],
  violated: ["✕", "text-danger"],
} as const;

interface Props {
  readonly state: keyof typeof TICKS;
  /** The Lean's name for the claim. */
  readonly id?: string;
  readonly title?: string;
  readonly children: ReactNode;
}

/** One claim in a list, with how it stands. */
export function Tick({ state, id, title, children }: Props): ReactNode {
  const [sign, colour] = TICKS[state];
  return (
    <li data-claim={id} data-state={state} title={title} className="flex gap-2">
      <span role="img" aria-label={state} className={`w-3.5 shrink-0 font-bold ${colour}`}>
        {sign}
      </span>
      <div className="min-w-0">{children}</div>
    </li>
  );
}
