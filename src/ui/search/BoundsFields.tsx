import type { ReactNode } from "react";
import { highestTerm } from "../../model/cluster";
import { idsOf } from "../../model/nodeSet";
import { SEARCH_LIMITS } from "../../scenario/format/searchSchema";
import { counted } from "../../scenario/text";
import { candidateConfigurations, highestVersion, LETTERS } from "../../search/bounds";
import { currentDocument } from "../../store/document";
import { type Limits, useSearchForm } from "../../store/searchForm";
import { CheckField, NumberField } from "../widgets/fields";

const change = (changed: Limits): void =>
  useSearchForm.setState(({ limits }) => ({ limits: { ...limits, ...changed } }));

function modestLimits(): Limits {
  const { frame, run } = currentDocument();
  const { cluster } = (useSearchForm.getState().isFromHere ? frame : run.frames[0]) ?? frame;
  return {
    maxTerm: Math.min(SEARCH_LIMITS.maxTerm, highestTerm(cluster) + 2),
    maxVersion: Math.min(SEARCH_LIMITS.maxVersion, highestVersion(cluster) + 2),
    values: LETTERS.slice(0, 1),
  };
}

function OwnBounds({ limits }: { readonly limits: Limits }): ReactNode {
  const {
    maxTerm = 0,
    maxVersion = 0,
    values = [],
    configurations = [],
    restarts = false,
    maxMessages,
  } = { ...modestLimits(), ...limits };
  const everyConfiguration = (): number[][] => candidateConfigurations(currentDocument().run.params.nodes).map(idsOf);
  return (
    <>
      <div className="flex gap-2">
        <NumberField
          label="Terms to"
          value={maxTerm}
          max={SEARCH_LIMITS.maxTerm}
          onChange={(it) => change({ maxTerm: it })}
        />
        <NumberField
          label="Versions to"
          value={maxVersion}
          max={SEARCH_LIMITS.maxVersion}
          onChange={(it) => change({ maxVersion: it })}
        />
        <NumberField
          label="Values"
          value={values.length}
          max={SEARCH_LIMITS.values}
          onChange={(count) => change({ values: [...new Set([...values, ...LETTERS])].slice(0, count) })}
        />
      </div>
      <CheckField label="Restarts" value={restarts} onChange={(it) => change({ restarts: it })} />
      <CheckField
        label={
          configurations.length > 0
            ? `Changes of voters (${counted(configurations.length, "set")})`
            : "Changes of voters"
        }
        value={configurations.length > 0}
        onChange={(isOn) => change({ configurations: isOn ? everyConfiguration() : [] })}
      />
      <CheckField
        label="Limit the messages"
        value={maxMessages !== undefined}
        onChange={(isOn) => change({ maxMessages: isOn ? 9 : undefined })}
      />
      {maxMessages !== undefined && (
        <NumberField
          label="Messages in the whole run"
          value={maxMessages}
          onChange={(it) => change({ maxMessages: it })}
        />
      )}
    </>
  );
}

export function BoundsFields(): ReactNode {
  const { limits, isExhaustive, megabytes } = useSearchForm();
  const isOwn = Object.keys(limits).length > 0;
  return (
    <>
      <CheckField
        label="Set the bounds by hand"
        value={isOwn}
        onChange={(isOn) => useSearchForm.setState({ limits: isOn ? modestLimits() : {} })}
      />
      {isOwn && <OwnBounds limits={limits} />}
      <CheckField
        label="No random runs: prove the run shortest"
        value={isExhaustive}
        onChange={(it) => useSearchForm.setState({ isExhaustive: it })}
      />
      <NumberField
        label="Memory limit (MB)"
        value={megabytes}
        min={16}
        max={2000}
        onChange={(it) => useSearchForm.setState({ megabytes: it })}
      />
    </>
  );
}
