import type { ReactNode } from "react";
import { exclusionStep } from "../../../autopilot/interventions";
import { has, toggled } from "../../../model/nodeSet";
import { isEligible } from "../../../model/params";
import { write } from "../../../store/autopilot";
import { intervene } from "../../../store/autopilotDriver";
import { useDocument } from "../../../store/document";
import type { SlotProps } from "../../kit/feature";

export default function LiveNodeActions({ node }: SlotProps["nodeActions"]): ReactNode {
  const excluded = useDocument(({ frame }) => frame.exclusions);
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
