import type { ReactNode } from "react";
import { goTo } from "../kit/app";

export function StepLink({ step }: { readonly step: number }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => goTo(step)}>
      step {step}
    </button>
  );
}
