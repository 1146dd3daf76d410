import type { ReactNode } from "react";
import type { OpenPeriod } from "../../../engine/periods";
import { conclusionOf } from "../../../engine/progress/conclusions";
import { describeHypothesis } from "../../../explain/hypotheses";
import { LAYER_THEOREMS } from "../../../explain/layerTheorems";
import type { PeriodScene } from "../../../explain/periodScene";
import { describeConclusion, describeExcuse } from "../../../explain/progress";
import {
  OWN_HYPOTHESES,
  type ProgressTheoremId,
  theoremsOf,
  unmetHypotheses,
} from "../../../properties/progressTheorems";
import { Tick } from "../../kit/Tick";

interface Props {
  readonly scene: PeriodScene & { readonly period: OpenPeriod };
}

const STATES = { waiting: "waiting", fulfilled: "holds", failed: "fails" } as const;

function Theorem({ id, scene }: Props & { readonly id: ProgressTheoremId }): ReactNode {
  const { params, period, cluster } = scene;
  const conclusion = conclusionOf(id, params, period, cluster);
  const unmet = unmetHypotheses(id, period.hypotheses);
  const needs = [...new Set([...OWN_HYPOTHESES[id], ...unmet])].flatMap((needed) =>
    period.hypotheses.filter((hypothesis) => hypothesis.id === needed),
  );
  const hasFailed = conclusion.status === "failed";
  return (
    <Tick id={id} state={hasFailed && unmet.length === 0 ? "violated" : STATES[conclusion.status]}>
      <p className={hasFailed ? "font-semibold" : ""}>{LAYER_THEOREMS[id].promise}</p>
      <p className="text-note/snug text-muted empty:hidden">
        {describeConclusion(conclusion, scene)}
        {hasFailed && ` ${describeExcuse(unmet)}`}
      </p>
      <p className="code flex flex-wrap gap-x-2">
        <span title="The theorem’s name in the Lean">{id}</span>
        <span>needs</span>
        {needs.map((hypothesis) => (
          <abbr
            key={hypothesis.id}
            title={describeHypothesis(hypothesis, { ...scene, cluster: period.start })}
            className={hypothesis.holds ? "" : "font-bold text-ink"}
          >
            {hypothesis.holds ? hypothesis.id : `✕${hypothesis.id}`}
          </abbr>
        ))}
      </p>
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
