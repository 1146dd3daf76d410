import type { ReactNode } from "react";
import { namesOf } from "../../../explain/names";
import { constructorUse } from "../../../explain/statements/periodStep";
import { stepName } from "../../../explain/statements/statement";
import { isModelStep } from "../../../scenario/scenario";
import { useRun } from "../../kit/app";
import type { SlotProps } from "../../kit/feature";
import { Claims } from "./Statement";

/** In the Code panel: the constructor by which a step of the model extends the open period's execution. */
export default function PeriodStep({ before: { period, cluster }, step }: SlotProps["code"]): ReactNode {
  const { params, setup } = useRun();
  if (!period || !isModelStep(step)) return null;
  const { name, variables, premises, verdict } = constructorUse(
    { params, period, cluster, names: namesOf(setup) },
    step,
  );
  return (
    <section aria-label="In the stable period" className="callout flex flex-col gap-1.5">
      <h2 className="heading">
        In the period · <span className="font-mono text-ink normal-case">{name ?? stepName(period)}</span>
      </h2>
      <p className="code flex flex-wrap gap-x-3">
        {variables.map(([variable, value]) => (
          <span key={variable}>
            {variable} = <span className="text-ink">{value}</span>
          </span>
        ))}
      </p>
      {name && <Claims label="Premises" claims={premises} />}
      <p className="text-note/snug font-medium">{verdict}</p>
    </section>
  );
}
