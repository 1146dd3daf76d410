import { type ReactNode, Suspense, use } from "react";
import { writeScenarioFile } from "../../scenario/file";
import { LIMITS } from "../../scenario/limits";
import { fragmentOf } from "../../scenario/link";
import type { Scenario } from "../../scenario/scenario";
import { download } from "../../store/files";
import { dataOf } from "../../store/links";
import { useShareBase } from "../share/base";
import { CopyButton } from "../widgets/CopyButton";

interface Props {
  readonly label: string;
  /** The same object from one render to the next. */
  readonly scenario: Scenario;
}

function Encoded({ label, scenario }: Props): ReactNode {
  const link = useShareBase() + fragmentOf(use(dataOf(scenario)), scenario.steps.length);
  const save = (): void => download(new Blob([writeScenarioFile(scenario)], { type: "application/json" }), ".json");
  return (
    <div className="flex flex-wrap gap-2 text-sm">
      <input
        readOnly
        aria-label={label}
        className="input code min-w-24 flex-1"
        value={link}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton text={link} label="Copy link" className="btn btn-primary" />
      {link.length > LIMITS.linkLength && (
        <button type="button" className="link text-left" onClick={save}>
          Mail or chat may cut a link this long: save it as a file
        </button>
      )}
    </div>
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
