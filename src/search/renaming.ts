import type { ClusterState } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import type { Message } from "../model/messages";
import { idsOf, type NodeId, type NodeSet, setOf } from "../model/nodeSet";
import type { Action } from "./actions";
import type { Event } from "./event";

/** New ids for nodes. Those that it leaves out keep theirs. */
export type Renaming = ReadonlyMap<NodeId, NodeId>;

export const renamedId = (renaming: Renaming, id: NodeId): NodeId => renaming.get(id) ?? id;

export const renamedSet = (renaming: Renaming, set: NodeSet): NodeSet =>
  setOf(idsOf(set).map((id) => renamedId(renaming, id)));

function renamedState<State extends Partial<ClusterState>>(renaming: Renaming, state: State): State {
  const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: accepted, clusterManagerNode } = state;
  return {
    ...state,
    ...(committed ? { lastCommittedConfiguration: renamedSet(renaming, committed) } : {}),
    ...(accepted ? { lastAcceptedConfiguration: renamedSet(renaming, accepted) } : {}),
    ...(clusterManagerNode ? { clusterManagerNode: renamedId(renaming, clusterManagerNode) } : {}),
  };
}

export function renamedNode(renaming: Renaming, node: CoordinationState): CoordinationState {
  return {
    ...node,
    localNode: renamedId(renaming, node.localNode),
    lastAcceptedState: renamedState(renaming, node.lastAcceptedState),
    joinVotes: renamedSet(renaming, node.joinVotes),
    lastPublishedConfiguration: renamedSet(renaming, node.lastPublishedConfiguration),
    publishVotes: renamedSet(renaming, node.publishVotes),
  };
}

export function renamedMessage(renaming: Renaming, message: Message): Message {
  const from = renamedId(renaming, message.from);
  if (message.kind === "publishRequest") return { ...message, from, state: renamedState(renaming, message.state) };
  return "to" in message ? { ...message, from, to: renamedId(renaming, message.to) } : { ...message, from };
}

export function renamedAction<Given extends Action | Event["input"]>(renaming: Renaming, action: Given): Given {
  if ("message" in action) return { ...action, message: renamedMessage(renaming, action.message) };
  if ("fields" in action) return { ...action, fields: renamedState(renaming, action.fields) };
  if ("state" in action) return { ...action, state: renamedState(renaming, action.state) };
  return { ...action, candidate: renamedId(renaming, action.candidate) };
}

export const renamedEvent = (renaming: Renaming, { node, input }: Event): Event => ({
  node: renamedId(renaming, node),
  input: renamedAction(renaming, input),
});
