import { type ClusterState, sameState } from "../model/clusterState";
import { type CoordinationState, sameNode } from "../model/coordinationState";
import type { HandlerParams } from "../model/handlers/handler";
import { type ApplyCommit, type Join, type PublishRequest, type PublishResponse, sameMessage } from "../model/messages";
import { MAX_NODE_ID } from "../model/nodeSet";
import { type PreVote, type PreVoteResponse, type PreVotingRound, sameResponse } from "../model/preVote";

/** A type of the expression language. Each is one object, so types compare with `===`. */
export interface Type {
  /** For messages, with its article: "a vote". */
  readonly name: string;
  /** All that can be read of it. A map, so that `constructor` and `__proto__` are names like any other. */
  readonly fields?: ReadonlyMap<string, Type>;
  /** What `===` means; without it, values of this type cannot be compared. */
  readonly equals?: (a: never, b: never) => boolean;
  readonly element?: Type;
  /** The most elements that a list can have. */
  readonly maxLength?: number;
}

const simple = (name: string): Type => ({ name, equals: (a, b) => a === b });

export const NUMBER = simple("a number");
export const BOOLEAN = simple("true or false");
export const STRING = simple("text");
export const NULL = simple("null");
/** A number, or null, kept apart so that the search knows whether an expression tells nodes apart by their ids. */
export const ID = simple("a node’s id");
export const SET = simple("a set of nodes");

/** The compiler asks for each field of the model's own type, so none can be forgotten or misspelt. */
function record<Value>(
  name: string,
  fields: Record<keyof Value, Type>,
  equals?: (a: Value, b: Value) => boolean,
): Type {
  return { name, fields: new Map(Object.entries(fields)), equals };
}

export const listOf = (element: Type, maxLength = Number.POSITIVE_INFINITY): Type => ({
  name: "a list",
  element,
  maxLength,
});

export const STATE = record<ClusterState>(
  "a cluster state",
  {
    term: NUMBER,
    version: NUMBER,
    metadataVersion: NUMBER,
    lastCommittedConfiguration: SET,
    lastAcceptedConfiguration: SET,
    clusterManagerNode: ID,
    clusterUUIDKnown: BOOLEAN,
    clusterUUIDCommitted: BOOLEAN,
    value: STRING,
  },
  sameState,
);

export const NODE = record<CoordinationState>(
  "a node",
  {
    localNode: ID,
    currentTerm: NUMBER,
    lastAcceptedState: STATE,
    joinVotes: SET,
    startedJoinSinceLastReboot: BOOLEAN,
    electionWon: BOOLEAN,
    lastPublishedVersion: NUMBER,
    lastPublishedConfiguration: SET,
    publishVotes: SET,
  },
  sameNode,
);

export const JOIN = record<Join>(
  "a vote",
  { kind: STRING, from: ID, to: ID, term: NUMBER, lastAcceptedTerm: NUMBER, lastAcceptedVersion: NUMBER },
  sameMessage,
);

export const PUBLICATION = record<PublishRequest>(
  "a publication",
  { kind: STRING, from: ID, state: STATE, parentTerm: NUMBER, parentVersion: NUMBER },
  sameMessage,
);

export const RESPONSE = record<PublishResponse>(
  "an acknowledgement",
  { kind: STRING, from: ID, to: ID, term: NUMBER, version: NUMBER },
  sameMessage,
);

export const COMMIT = record<ApplyCommit>(
  "a commit",
  { kind: STRING, from: ID, term: NUMBER, version: NUMBER },
  sameMessage,
);

export const PRE_VOTE_RESPONSE = record<PreVoteResponse>(
  "a pre-vote answer",
  { currentTerm: NUMBER, lastAcceptedTerm: NUMBER, lastAcceptedVersion: NUMBER },
  sameResponse,
);

const PRE_VOTE = record<PreVote>("a recorded pre-vote", { sender: ID, response: PRE_VOTE_RESPONSE });

export const ROUND = record<PreVotingRound>("a pre-voting round", {
  clusterState: STATE,
  localNode: ID,
  preVotesReceived: listOf(PRE_VOTE, MAX_NODE_ID),
  electionStarted: BOOLEAN,
  isClosed: BOOLEAN,
});

/** A scenario has no more bootstrap configurations than this. */
export const MAX_INIT_CONFS = 100;

export const PARAMS = record<Pick<HandlerParams, "eligible" | "initConfs">>("the cluster’s set-up", {
  eligible: SET,
  initConfs: listOf(SET, MAX_INIT_CONFS),
});
