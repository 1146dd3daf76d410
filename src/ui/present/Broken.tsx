import type { ReactNode } from "react";
import { summariseBroken } from "../../explain/violations";
import { useFrame, useRun } from "../../store/document";

/** The first broken theorem and what is wrong; nothing while all hold. */
export function Broken({ className }: { readonly className: string }): ReactNode {
  const broken = summariseBroken(useRun(), useFrame());
  return (
    <p role="status" data-broken className={`text-danger ${className}`}>
      {broken && (
        <>
          <b className="font-semibold">✕ {broken.title}.</b> {broken.detail}
        </>
      )}
    </p>
  );
}
