import type { ReactNode } from "react";
import { editsRefusing } from "../../../analysis/editsAtFault";
import type { OpenPeriod } from "../../../engine/periods";
import { conclusionOf } from "../../../engine/progress/conclusions";
import { LAYER_THEOREMS } from "../../../explain/liveness/layerTheorems";
import type { PeriodScene } from "../../../explain/liveness/periodScene";
import { describeConclusion, describeExcuse } from "../../../explain/liveness/progress";
import { progressStatement } from "../../../explain/statements/progress";
import {
  isExistenceTheorem,
  type ProgressTheoremId,
  theoremsOf,
  unmetHypotheses,
} from "../../../properties/progressTheorems";
import { CommandButton } from "../../kit/CommandButton";
import { Disclosure } from "../../kit/Section";
import { Tick } from "../../kit/Tick";
import { EditsAtFault } from "./EditsAtFault";
import { StatementView } from "./Statement";

interface Props {
  readonly scene: PeriodScene & { readonly period: OpenPeriod };
}

type TheoremProps = Props & { readonly id: ProgressTheoremId };

const STATES = { waiting: "waiting", fulfilled: "holds", failed: "fails" } as const;

/** A component of its own, so that the statement is worked out only while it is open. */
function ProgressStatement({ id, scene }: TheoremProps): ReactNode {
  return <StatementView statement={progressStatement(id, scene)} />;
}

function Theorem({ id, scene }: TheoremProps): ReactNode {
  const { params, period, cluster } = scene;
  const conclusion = conclusionOf(id, params, period, cluster);
  const unmet = unmetHypotheses(id, period.hypotheses);
  const hasFailed = conclusion.status === "failed";
  const edits = hasFailed ? editsRefusing(id, params, period, cluster) : [];
  return (
    <Tick id={id} state={hasFailed && unmet.length === 0 ? "violated" : STATES[conclusion.status]}>
      <p className={hasFailed ? "font-semibold" : ""}>{LAYER_THEOREMS[id].promise}</p>
      <EditsAtFault rules={edits} isRefusal />
      <p className="text-note/snug text-muted empty:hidden">
        {describeConclusion(conclusion, scene)}
        {hasFailed && edits.length === 0 && ` ${describeExcuse(unmet)}`}
      </p>
      {isExistenceTheorem(id) && (
        <CommandButton id="drawPeriod" className="link min-h-6 text-note">
          See the paths
        </CommandButton>
      )}
      <div className="text-xs">
        <Disclosure title={`Statement of ${id}`}>
          <ProgressStatement id={id} scene={scene} />
        </Disclosure>
      </div>
    </Tick>
  );
}

export function Theorems({ scene }: Props): ReactNode {
  return (
    <ul className="flex flex-col gap-2">
      {theoremsOf(scene.period).map((id) => (
        <Theorem key={id} id={id} scene={scene} />
      ))}
    </ul>
  );
}
