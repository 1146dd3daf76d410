import type { ReactNode } from "react";
import { narratorOf } from "../../explain/narrator";
import { describeBroken } from "../../explain/violations";
import { brokenTheorems } from "../../scenario/run/verdict";
import { useDocument } from "../../store/document";
import { bringForward } from "../shell/surfaces";

function showInvariants(): void {
  bringForward("invariants");
  document.querySelector("aside[aria-label=Panels]")?.scrollIntoView({ block: "nearest" });
}

/** The verdict in one line, for wherever the invariant panel is out of sight. */
export function StatusLine({ className }: { readonly className: string }): ReactNode {
  const broken = useDocument(({ run, frame }) => {
    const [first, ...others] = brokenTheorems(frame);
    if (!first) return null;
    return (
      describeBroken(narratorOf(run), frame, first.property).title +
      (others.length > 0 ? `, and ${others.length} more` : "")
    );
  });
  return (
    <button
      type="button"
      data-holds={broken ? undefined : true}
      className={`shrink-0 text-left ${className}`}
      onClick={showInvariants}
    >
      {broken ? (
        <span className="font-semibold text-danger">✕ Broken: {broken}</span>
      ) : (
        <>
          <span className="font-bold text-good">✓</span> Every safety theorem holds
        </>
      )}
    </button>
  );
}
