import { type ReactNode, Suspense, use } from "react";
import { LIMITS } from "../../../scenario/limits";
import { fragmentOf } from "../../../scenario/link";
import type { Scenario } from "../../../scenario/scenario";
import { saveScenario } from "../../../store/files";
import { dataOf } from "../../../store/links";
import { app } from "../../kit/app";
import { CopyField } from "../../kit/CopyField";
import { useShareBase } from "../../kit/linkBase";

interface Props {
  readonly label: string;
  /** The same object from one render to the next. */
  readonly scenario: Scenario;
}

function Encoded({ label, scenario }: Props): ReactNode {
  const link = useShareBase() + fragmentOf(use(dataOf(scenario)), scenario.steps.length);
  return (
    <CopyField label={label} text={link} copyLabel="Copy link">
      {link.length > LIMITS.linkLength && (
        <button type="button" className="link text-left" onClick={() => saveScenario(app, scenario)}>
          Mail or chat may cut a link this long: save it as a file
        </button>
      )}
    </CopyField>
  );
}

/** A link that opens a scenario at its last step, ready to be copied. */
export function LinkField(props: Props): ReactNode {
  return (
    <Suspense fallback={<div className="min-h-8 max-lg:min-h-10" />}>
      <Encoded {...props} />
    </Suspense>
  );
}
