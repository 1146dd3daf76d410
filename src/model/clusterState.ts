import { idsOf, NO_NODES, type NodeId, type NodeSet, setOf, union } from "./nodeSet";

/** A published state is named by its term and version. */
export interface Key {
  readonly term: number;
  readonly version: number;
}

export interface ClusterState extends Key {
  readonly metadataVersion: number;
  readonly lastCommittedConfiguration: NodeSet;
  readonly lastAcceptedConfiguration: NodeSet;
  readonly clusterManagerNode: NodeId | null;
  readonly clusterUUIDKnown: boolean;
  readonly clusterUUIDCommitted: boolean;
  readonly value: string;
}

type ConfigurationField = "lastCommittedConfiguration" | "lastAcceptedConfiguration";

/** A cluster state as files write it, with configurations as lists. */
export type WrittenState = Omit<ClusterState, ConfigurationField> & Record<ConfigurationField, readonly NodeId[]>;

/** Some fields of a state, to be laid over another. */
export type StatePatch = Partial<WrittenState>;

export const BLANK_STATE: ClusterState = {
  term: 0,
  version: 0,
  metadataVersion: 0,
  lastCommittedConfiguration: NO_NODES,
  lastAcceptedConfiguration: NO_NODES,
  clusterManagerNode: null,
  clusterUUIDKnown: false,
  clusterUUIDCommitted: false,
  value: "",
};

const STATE_FIELDS = Object.keys(BLANK_STATE) as (keyof ClusterState)[];

export const keyId = (key: Key): string => `${key.term}.${key.version}`;
export const sameKey = (a: Key, b: Key): boolean => a.term === b.term && a.version === b.version;
/** By term, then by version. */
export const compareKeys = (a: Key, b: Key): number => a.term - b.term || a.version - b.version;
export const keyLE = (a: Key, b: Key): boolean => compareKeys(a, b) <= 0;

export const sameState = (a: ClusterState, b: ClusterState): boolean =>
  a === b || (a.value === b.value && STATE_FIELDS.every((field) => a[field] === b[field]));

/** States from before any election are ordered by their metadata version. */
export const versionOrMetadataVersion = (state: ClusterState): number =>
  state.term === 0 ? state.metadataVersion : state.version;

/** What a vote reports of a state, and what elections compare. */
export const freshness = (state: ClusterState): Key => ({ term: state.term, version: versionOrMetadataVersion(state) });

/** The old voters and the new together. */
export const votersOf = (state: ClusterState): NodeSet =>
  union(state.lastCommittedConfiguration, state.lastAcceptedConfiguration);

/** With these as both the old voters and the new. */
export const withVoters = (state: ClusterState, voters: NodeSet): ClusterState => ({
  ...state,
  lastCommittedConfiguration: voters,
  lastAcceptedConfiguration: voters,
});

export const isReconfiguring = (state: ClusterState): boolean =>
  state.lastCommittedConfiguration !== state.lastAcceptedConfiguration;

export const isUnconfigured = (state: ClusterState): boolean =>
  state.term === 0 && state.lastCommittedConfiguration === NO_NODES && state.lastAcceptedConfiguration === NO_NODES;

export function markCommitted(state: ClusterState): ClusterState {
  return {
    ...state,
    lastCommittedConfiguration: state.lastAcceptedConfiguration,
    clusterUUIDCommitted: state.clusterUUIDCommitted || state.clusterUUIDKnown,
  };
}

export function patched(base: ClusterState, patch: StatePatch | undefined): ClusterState {
  if (!patch) return base;
  const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: accepted } = patch;
  return {
    ...base,
    ...patch,
    lastCommittedConfiguration: committed ? setOf(committed) : base.lastCommittedConfiguration,
    lastAcceptedConfiguration: accepted ? setOf(accepted) : base.lastAcceptedConfiguration,
  };
}

export function writtenState(state: ClusterState): WrittenState {
  return {
    ...state,
    lastCommittedConfiguration: idsOf(state.lastCommittedConfiguration),
    lastAcceptedConfiguration: idsOf(state.lastAcceptedConfiguration),
  };
}

/** The smallest patch that turns `base` into `state`; none if they are equal. */
export function patchBetween(base: ClusterState, state: ClusterState): StatePatch | undefined {
  const written = writtenState(state);
  const changed = STATE_FIELDS.filter((field) => base[field] !== state[field]);
  return changed.length === 0 ? undefined : Object.fromEntries(changed.map((field) => [field, written[field]]));
}

/** Equal for equal states, and for no others. */
export const stateContent = (state: ClusterState): string =>
  `${state.term} ${state.version} ${state.metadataVersion} ${state.lastCommittedConfiguration} ${state.lastAcceptedConfiguration} ${state.clusterManagerNode} ${state.clusterUUIDKnown} ${state.clusterUUIDCommitted} ${state.value}`;
