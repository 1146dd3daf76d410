import type { ReactNode } from "react";
import { summariseBroken } from "../../../explain/violations";
import { studiedIn } from "../../../scenario/studied";
import { useDocument, useFrame, useRun } from "../../kit/app";

/** The first broken theorem and what is wrong; nothing while all hold. */
export function Broken({ className }: { readonly className: string }): ReactNode {
  const studied = useDocument(({ scenario }) => studiedIn(scenario));
  const broken = summariseBroken(useRun(), useFrame(), studied);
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
