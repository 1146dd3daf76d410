import { type ClusterState, type Key, sameKey, sameState, stateContent } from "./clusterState";
import type { NodeId } from "./nodeSet";

export interface Join {
  readonly kind: "join";
  readonly from: NodeId;
  readonly to: NodeId;
  readonly term: number;
  readonly lastAcceptedTerm: number;
  readonly lastAcceptedVersion: number;
}

/** The parent is ghost data, which the real message does not carry: the key its publisher had accepted. */
export interface PublishRequest {
  readonly kind: "publishRequest";
  readonly from: NodeId;
  readonly state: ClusterState;
  readonly parentTerm: number;
  readonly parentVersion: number;
}

export interface PublishResponse extends Key {
  readonly kind: "publishResponse";
  readonly from: NodeId;
  readonly to: NodeId;
}

export interface ApplyCommit extends Key {
  readonly kind: "applyCommit";
  readonly from: NodeId;
}

export type Message = Join | PublishRequest | PublishResponse | ApplyCommit;
export type MessageKind = Message["kind"];
export type MessageOf<Kind extends MessageKind> = Extract<Message, { kind: Kind }>;

export const parentOf = (publication: PublishRequest): Key => ({
  term: publication.parentTerm,
  version: publication.parentVersion,
});

/** The accepted state that a join, or a pre-vote answer, reports. */
export const reportedKey = (vote: { lastAcceptedTerm: number; lastAcceptedVersion: number }): Key => ({
  term: vote.lastAcceptedTerm,
  version: vote.lastAcceptedVersion,
});

/** The published state that a message is about. */
export const keyOf = (message: Exclude<Message, Join>): Key =>
  message.kind === "publishRequest" ? message.state : message;

export const termOf = (message: Message): number => (message.kind === "join" ? message : keyOf(message)).term;

/** Null for a message that any node may handle. */
export const addresseeOf = (message: Message): NodeId | null => ("to" in message ? message.to : null);

export function sameMessage(a: Message, b: Message): boolean {
  if (a.from !== b.from || addresseeOf(a) !== addresseeOf(b)) return false;
  switch (a.kind) {
    case "join":
      return b.kind === a.kind && a.term === b.term && sameKey(reportedKey(a), reportedKey(b));
    case "publishRequest":
      return b.kind === a.kind && sameState(a.state, b.state) && sameKey(parentOf(a), parentOf(b));
    default:
      return b.kind === a.kind && sameKey(a, b);
  }
}

/** Equal for equal messages, and for no others. */
export function messageContent(message: Message): string {
  const route = `${message.kind} ${message.from} ${addresseeOf(message)}`;
  switch (message.kind) {
    case "join":
      return `${route} ${message.term} ${message.lastAcceptedTerm} ${message.lastAcceptedVersion}`;
    case "publishRequest":
      return `${route} ${message.parentTerm} ${message.parentVersion} ${stateContent(message.state)}`;
    default:
      return `${route} ${message.term} ${message.version}`;
  }
}
