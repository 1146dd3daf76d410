import { BLANK_STATE, type Key } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import { addresseeOf, type Message } from "../../model/messages";
import { idsOf, type NodeId, type NodeSet } from "../../model/nodeSet";
import { textOf } from "./value";

/** The spec's name for each node, by id. */
export type NodeNames = ReadonlyMap<NodeId, string>;

/** The spec's variables that map each node to one of its fields. */
export const NODE_VARIABLES = {
  currentTerm: (node) => node.currentTerm,
  lastAcceptedTerm: (node) => node.lastAcceptedState.term,
  lastAcceptedVersion: (node) => node.lastAcceptedState.version,
  lastAcceptedValue: (node) => node.lastAcceptedState.value,
  lastAcceptedConfiguration: (node) => node.lastAcceptedState.lastAcceptedConfiguration,
  lastCommittedConfiguration: (node) => node.lastAcceptedState.lastCommittedConfiguration,
  joinVotes: (node) => node.joinVotes,
  startedJoinSinceLastReboot: (node) => node.startedJoinSinceLastReboot,
  electionWon: (node) => node.electionWon,
  lastPublishedVersion: (node) => node.lastPublishedVersion,
  lastPublishedConfiguration: (node) => node.lastPublishedConfiguration,
  publishVotes: (node) => node.publishVotes,
} satisfies Record<string, (node: CoordinationState) => number | string | boolean>;

export type NodeVariable = keyof typeof NODE_VARIABLES;
export const NODE_VARIABLE_NAMES = Object.keys(NODE_VARIABLES) as NodeVariable[];

/** One state of the trace, in the model's terms. */
export interface Snapshot {
  readonly number: number;
  readonly label: string;
  readonly nodes: readonly CoordinationState[];
  /** By `messageText`. Null for a kind of message that the model lacks. */
  readonly messages: ReadonlyMap<string, Message | null>;
  /** By `descentText`. Null in a spec without this variable. */
  readonly descendant: ReadonlyMap<string, readonly [Key, Key]> | null;
  /** The variables that no action changes, as text. */
  readonly constants: Readonly<Record<string, string>>;
}

/** The spec has one version where the model has two, and elections compare the metadata's in term 0. */
export const stateWithKey = (term: number, version: number): CoordinationState["lastAcceptedState"] => ({
  ...BLANK_STATE,
  term,
  version,
  metadataVersion: term === 0 ? version : 0,
});

const setText = (names: NodeNames, set: NodeSet): string => textOf(idsOf(set).map((id) => names.get(id) ?? id));

export function fieldText(names: NodeNames, variable: NodeVariable, node: CoordinationState): string {
  const field = NODE_VARIABLES[variable](node);
  return /(Configuration|Votes)$/.test(variable) ? setText(names, field as NodeSet) : textOf(field);
}

export function messageText(names: NodeNames, message: Message, dest: NodeId): string {
  const route = `from ${names.get(message.from)} to ${names.get(dest)}`;
  switch (message.kind) {
    case "join":
      return `Join ${route} (term ${message.term}, laTerm ${message.lastAcceptedTerm}, laVersion ${message.lastAcceptedVersion})`;
    case "publishRequest": {
      const { term, version, value, lastAcceptedConfiguration, lastCommittedConfiguration } = message.state;
      const configurations = `config ${setText(names, lastAcceptedConfiguration)}, commConf ${setText(names, lastCommittedConfiguration)}`;
      return `PublishRequest ${route} (term ${term}, version ${version}, value ${value}, ${configurations})`;
    }
    default:
      return `${message.kind === "applyCommit" ? "Commit" : "PublishResponse"} ${route} (term ${message.term}, version ${message.version})`;
  }
}

/** The spec sends a copy to each node where the model sends one message that any node may handle. */
export function copiesOf(names: NodeNames, message: Message): string[] {
  const addressee = addresseeOf(message);
  return (addressee === null ? [...names.keys()] : [addressee]).map((dest) => messageText(names, message, dest));
}

export const descentText = (from: Key, to: Key): string => `${from.term}.${from.version} → ${to.term}.${to.version}`;
