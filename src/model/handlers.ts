import { type ClusterState, markCommitted, versionOrMetadataVersion } from "./clusterState";
import { type CoordinationState, init } from "./coordinationState";
import { refusalOf } from "./guards";
import type { Input } from "./input";
import type { Join, Message, PublishRequest, PublishResponse } from "./messages";
import { NO_NODES, type NodeId } from "./nodeSet";
import type { Params } from "./params";
import { addVote, isElectionQuorum, isPublishQuorum } from "./quorum";
import type { GuardId } from "./ruleIds";

/** The acting node afterwards, and what it sends. */
export interface Effect {
  readonly node: CoordinationState;
  readonly sent: Message | null;
}

function setInitialState(node: CoordinationState, state: ClusterState): Effect {
  return { node: { ...node, lastAcceptedState: state }, sent: null };
}

function handleStartJoin(node: CoordinationState, candidate: NodeId, term: number): Effect {
  const { localNode, lastAcceptedState } = node;
  return {
    node: { ...init(localNode, term, lastAcceptedState), startedJoinSinceLastReboot: true },
    sent: {
      kind: "join",
      from: localNode,
      to: candidate,
      term,
      lastAcceptedTerm: lastAcceptedState.term,
      lastAcceptedVersion: versionOrMetadataVersion(lastAcceptedState),
    },
  };
}

function handleJoin(params: Params, node: CoordinationState, join: Join): Effect {
  const joinVotes = addVote(params, node.joinVotes, join.from);
  const electionWon = isElectionQuorum(params, node.lastAcceptedState, joinVotes);
  const hasJustWon = electionWon && !node.electionWon;
  const lastPublishedVersion = hasJustWon ? node.lastAcceptedState.version : node.lastPublishedVersion;
  return { node: { ...node, joinVotes, electionWon, lastPublishedVersion }, sent: null };
}

function handleClientValue(node: CoordinationState, state: ClusterState): Effect {
  const parent = node.lastAcceptedState;
  return {
    node: {
      ...node,
      lastPublishedVersion: state.version,
      lastPublishedConfiguration: state.lastAcceptedConfiguration,
      publishVotes: NO_NODES,
    },
    sent: {
      kind: "publishRequest",
      from: node.localNode,
      state,
      parentTerm: parent.term,
      parentVersion: parent.version,
    },
  };
}

function handlePublishRequest(node: CoordinationState, { from, state }: PublishRequest): Effect {
  return {
    node: { ...node, lastAcceptedState: state },
    sent: { kind: "publishResponse", from: node.localNode, to: from, term: state.term, version: state.version },
  };
}

function handlePublishResponse(params: Params, node: CoordinationState, response: PublishResponse): Effect {
  const publishVotes = addVote(params, node.publishVotes, response.from);
  return {
    node: { ...node, publishVotes },
    sent: isPublishQuorum(params, node, publishVotes)
      ? { kind: "applyCommit", from: node.localNode, term: response.term, version: response.version }
      : null,
  };
}

function handleCommit(node: CoordinationState): Effect {
  return { node: { ...node, lastAcceptedState: markCommitted(node.lastAcceptedState) }, sent: null };
}

/** The protocol at one node: the rule that refuses the input, or its effect. Everything that takes a step calls this. */
export function handle(params: Params, node: CoordinationState, input: Input): GuardId | Effect {
  const refusal = refusalOf(params, node, input);
  if (refusal) return refusal;
  switch (input.kind) {
    case "bootstrap":
      return setInitialState(node, input.state);
    case "startJoin":
      return handleStartJoin(node, input.candidate, input.term);
    case "join":
      return handleJoin(params, node, input.message);
    case "clientValue":
      return handleClientValue(node, input.state);
    case "publish":
      return handlePublishRequest(node, input.message);
    case "respond":
      return handlePublishResponse(params, node, input.message);
    case "commit":
      return handleCommit(node);
    case "restart":
      return { node: init(node.localNode, node.currentTerm, input.state), sent: null };
    case "restartAny":
      return { node: init(node.localNode, input.term, input.state), sent: null };
  }
}
