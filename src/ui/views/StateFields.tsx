import type { ReactNode } from "react";
import { type ClusterState, patched, type StatePatch, writtenState } from "../../model/clusterState";
import { LIMITS } from "../../scenario/limits";
import { CheckField, IdsField, NumberField, SelectField, TextField } from "../kit/fields";

interface Props {
  readonly base: ClusterState;
  readonly patch: StatePatch;
  readonly onChange: (patch: StatePatch) => void;
  readonly nodes: readonly (readonly [number, string])[];
  /** Fields that the form has elsewhere, or that the step overrides. */
  readonly omit?: readonly (keyof StatePatch)[];
}

/** Every field of a cluster state, filled in from `base`. */
export function StateFields({ base, patch, onChange, nodes, omit = [] }: Props): ReactNode {
  const state = writtenState(patched(base, patch));
  const field = <Name extends keyof StatePatch>(name: Name, label: string) => ({
    label,
    value: state[name],
    onChange: (value: (typeof state)[Name]): void => onChange({ ...patch, [name]: value }),
  });
  const has = (name: keyof StatePatch): boolean => !omit.includes(name);
  return (
    <>
      <div className="flex gap-2">
        {has("term") && <NumberField {...field("term", "State’s term")} />}
        <NumberField {...field("version", "Version")} min={-LIMITS.number} />
      </div>
      {has("value") && <TextField {...field("value", "Value")} maxLength={LIMITS.valueLength} />}
      {has("lastAcceptedConfiguration") && (
        <IdsField {...field("lastAcceptedConfiguration", "Accepted voters, by id")} />
      )}
      {has("lastCommittedConfiguration") && (
        <IdsField {...field("lastCommittedConfiguration", "Committed voters, by id")} />
      )}
      <NumberField {...field("metadataVersion", "Metadata version")} min={-LIMITS.number} />
      <SelectField {...field("clusterManagerNode", "Cluster manager")} options={[[null, "none"], ...nodes]} />
      <CheckField {...field("clusterUUIDKnown", "Cluster UUID known")} />
      <CheckField {...field("clusterUUIDCommitted", "Cluster UUID committed")} />
    </>
  );
}
