import type { ReactNode } from "react";
import { useFrame, useIsLive, useRun } from "../../kit/app";
import { Aside, Sentence } from "../../views/Sentence";

interface Props {
  /** Gives it a height that usual words fit in, so that the picture does not move with their length. */
  readonly className: string;
  readonly sentenceClassName: string;
}

/** The step's sentence over its note. */
export function Caption({ className, sentenceClassName }: Props): ReactNode {
  const [run, frame] = [useRun(), useFrame()];
  const isLive = useIsLive();
  return (
    <section
      tabIndex={0}
      aria-label="This step"
      className={`shrink-0 overflow-y-auto px-4 pt-2 -outline-offset-2 ${className}`}
    >
      <h1 className="sr-only">ZenScope</h1>
      <Sentence run={run} frame={frame} isAnnounced={!isLive} className={sentenceClassName} />
      <p className="mt-0.5 text-muted [&_.code]:hidden">
        <Aside run={run} frame={frame} />
      </p>
    </section>
  );
}
