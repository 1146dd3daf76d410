import type { ReactNode } from "react";
import { narratorOf } from "../../explain/narrator";
import { describeBroken } from "../../explain/violations";
import { brokenTheorems } from "../../scenario/run/verdict";
import { useFrame, useRun } from "../../store/document";

/** The first broken theorem and what is wrong; nothing while all hold. */
export function Broken({ className }: { readonly className: string }): ReactNode {
  const [run, frame] = [useRun(), useFrame()];
  const [first, ...others] = brokenTheorems(frame);
  const broken = first && describeBroken(narratorOf(run), frame, first.property);
  return (
    <p role="status" data-broken className={`text-danger ${className}`}>
      {broken && (
        <>
          <b className="font-semibold">
            ✕ Broken: {broken.title}
            {others.length > 0 && `, and ${others.length} more`}.
          </b>{" "}
          {broken.detail}
        </>
      )}
    </p>
  );
}
