import type { ReactNode } from "react";
import { exclusionStep } from "../../autopilot/interventions";
import { has, setOf, toggled } from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import { write } from "../../store/autopilot";
import { intervene } from "../../store/autopilotDriver";
import { type DocumentState, useDocument } from "../../store/document";
import type { SlotProps } from "../shell/feature";

function excludedAt({ run, cursor }: DocumentState): readonly number[] {
  const step = run.steps.findLast(({ kind }, index) => kind === "setExclusions" && index < cursor);
  return step?.kind === "setExclusions" ? step.nodes : [];
}

export default function LiveNodeActions({ node }: SlotProps["nodeActions"]): ReactNode {
  const excluded = useDocument((state) => setOf(excludedAt(state)));
  const canVote = useDocument(({ run }) => isEligible(run.params, node));
  return (
    <>
      <button type="button" className="btn btn-small" onClick={() => write(undefined, node)}>
        Write here
      </button>
      {canVote && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() => intervene((simulation) => [exclusionStep(simulation, toggled(excluded, node))])}
        >
          {has(excluded, node) ? "Let it vote again" : "Exclude from voting"}
        </button>
      )}
    </>
  );
}
