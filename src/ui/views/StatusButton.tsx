import type { ReactNode } from "react";
import { isClean } from "../../analysis/conformance";
import { damageIn } from "../../analysis/majorityAssertion";
import { brokenHeadline, describeHolding } from "../../explain/statusLine";
import { studiedIn } from "../../scenario/studied";
import { useDocument } from "../kit/app";
import { bringForward } from "../kit/surfaces";

function showInvariants(): void {
  bringForward("invariants");
  document.querySelector("aside[aria-label=Panels]")?.scrollIntoView({ block: "nearest" });
}

export default function StatusButton({ className }: { readonly className: string }): ReactNode {
  const broken = useDocument(({ scenario, run, frame }) => brokenHeadline(run, frame, studiedIn(scenario))?.title);
  const isDamaged = useDocument(({ run, frame }) => damageIn(run.params, frame).length > 0);
  const holding = useDocument(({ run, frame }) => describeHolding(run, frame));
  const isTicked = useDocument(({ run, frame }) => isClean(run, frame));
  return (
    <button
      type="button"
      data-holds={broken ? undefined : true}
      className={`shrink-0 text-left wrap-anywhere ${className}`}
      onClick={showInvariants}
    >
      {broken ? (
        <span className={`font-semibold ${isDamaged ? "text-danger" : "text-off"}`}>✕ {broken}</span>
      ) : (
        <>
          {isTicked && <span className="font-bold text-good">✓</span>} {holding}
        </>
      )}
    </button>
  );
}
