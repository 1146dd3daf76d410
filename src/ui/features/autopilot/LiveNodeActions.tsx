import type { ReactNode } from "react";
import { exclusionStep } from "../../../autopilot/interventions";
import { has, toggled } from "../../../model/nodeSet";
import { isEligible } from "../../../model/params";
import { write } from "../../../store/autopilot/commands";
import { driverOf } from "../../../store/autopilot/driver";
import { app, useDocument } from "../../kit/app";
import type { SlotProps } from "../../kit/feature";

export default function LiveNodeActions({ node }: SlotProps["nodeActions"]): ReactNode {
  const excluded = useDocument(({ frame }) => frame.exclusions);
  const canVote = useDocument(({ run }) => isEligible(run.params, node));
  return (
    <>
      <button type="button" className="btn btn-small" onClick={() => write(app, undefined, node)}>
        Write here
      </button>
      {canVote && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() => driverOf(app).intervene((simulation) => [exclusionStep(simulation, toggled(excluded, node))])}
        >
          {has(excluded, node) ? "Let it vote again" : "Exclude from voting"}
        </button>
      )}
    </>
  );
}
