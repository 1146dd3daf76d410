import type { Frame } from "../../engine/frame";
import type { Envelope } from "../../engine/traffic";
import type { CoordinationState } from "../../model/coordinationState";
import type { NodeId, NodeSet } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import type { MessageStep } from "../../model/steps";
import type { Delivery, Step, StepOf } from "../../scenario/scenario";
import type { Endpoint, Runtime, Transport } from "../runtime/transport";
import type { Metadata } from "./metadata";

export type Write = StepOf<"clientWrite">;

/** Requests to become a member. The joiner needs only to know that one is over, however it ended. */
export type JoinRequests = { readonly from: NodeId; readonly answer: () => void }[];

/** What a server needs from the simulation that runs it. */
export interface Environment extends Runtime<RemoteServer> {
  readonly params: Params;
  readonly transport: Transport<RemoteServer>;
  replyToClient(write: Write, outcome: StepOf<"clientReply">["outcome"]): void;
}

/** A server as the others see it: what a message can make it do on arrival. */
export interface RemoteServer extends Endpoint {
  /** The answer is the term, if this node leads. */
  handlePeersRequest(from: NodeId): number | null;
  handleLeaderCheck(follower: NodeId): boolean;
  handleFollowerCheck(leader: NodeId, term: number): boolean;
  handleJoinRequest(joiner: RemoteServer, minimumTerm: number, join: MessageStep | null, answer: () => void): void;
  handlePublishRequest(publish: MessageStep, metadata: Metadata): boolean;
  handlePublishResponse(response: MessageStep, join: MessageStep | null): void;
  handleApplyCommit(commit: MessageStep): boolean;
  /** For a message whose sender does not wait for the outcome. */
  receive(delivery: Exclude<Delivery, { kind: "join" | "respond" }>, metadata: Metadata): void;
  /** The check of the cluster UUID that a leader asks of a joiner. */
  isBoundToOtherCluster(metadata: Metadata): boolean;
  sendPublishResponse(response: MessageStep): void;
  reply(to: NodeId, onArrival: () => void): void;
}

/** A server as its own components see it: its role, and the role's checkers, peer finder and publication. */
export interface LocalServer extends RemoteServer {
  readonly environment: Environment;
  readonly state: CoordinationState;
  readonly metadata: Metadata;
  readonly maxTermSeen: number;
  readonly electionTerm: number;
  /** Takes a step of this node, and changes role if the step changed its mode. */
  take(step: Step): Frame;
  /** Sends those of a step's messages that are for `recipients`. */
  sendAll(messages: readonly Envelope[], recipients: NodeSet): void;
  becomeCandidate(): void;
  ensureTermAtLeast(candidate: NodeId, term: number): boolean;
  updateMaxTermSeen(term: number): void;
  handleStartJoin(step: StepOf<"startJoin">): void;
  /** False if the vote is refused. */
  handleJoin(join: MessageStep): boolean;
  onActiveLeaderFound(leader: NodeId, term: number): void;
}
