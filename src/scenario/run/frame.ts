import type { Accepted, Refused } from "../../model/attempt";
import type { Cluster } from "../../model/cluster";
import type { NodeId, NodeSet } from "../../model/nodeSet";
import type { Period } from "../../model/periods";
import type { HandledResponse, PreVoteRefusal, PreVoteResponse } from "../../model/preVote";
import type { ModelRuleId } from "../../model/ruleIds";
import type { Audit, Violation } from "../../properties/audit";
import type { Hypothesis } from "../../properties/hypotheses";
import type { Step } from "../scenario";
import type { Flight, Flights } from "./flights";
import type { LayerViolation } from "./layerViolations";
import type { Modes } from "./modes";
import type { Network } from "./network";
import type { Collectors } from "./preVoting";
import type { StateLog } from "./stateLog";

export type Outcome =
  | Refused
  | Accepted
  | { readonly type: "asked"; readonly refusal: PreVoteRefusal | null; readonly response: PreVoteResponse }
  | {
      readonly type: "answered";
      readonly round: number;
      readonly response: PreVoteResponse;
      readonly result: HandledResponse["result"];
      /** The term of the election that this answer starts. */
      readonly electionTerm: number | null;
    }
  /** Any other step beside the model. */
  | { readonly type: "noted" };

export interface OpenPeriod extends Period {
  readonly beganAt: number;
  readonly start: Cluster;
  readonly hypotheses: readonly Hypothesis[];
}

/** How things stand after some step. Immutable, and sharing its structure with the frames around it. */
export interface World {
  readonly cluster: Cluster;
  readonly period: OpenPeriod | null;
  readonly audit: Audit;
  readonly layerViolations: readonly LayerViolation[];
  readonly flights: Flights;
  readonly network: Network;
  readonly modes: Modes;
  readonly collectors: Collectors;
  readonly logs: Readonly<Record<NodeId, StateLog | null>>;
  /** The nodes that the operator has asked to take out of the vote. A leader publishes that when it can. */
  readonly exclusions: NodeSet;
  /** Milliseconds on the autopilot's clock: the latest time that a step has carried. */
  readonly clock: number;
  /** The first step that only a switched-off rule let through. */
  readonly firstSkip: { readonly step: number; readonly rule: ModelRuleId } | null;
  /** The first conjunct of the inductive invariant to give way. */
  readonly firstCrack: Violation | null;
  /** The first violation of each property, earliest first. A later step may have mended it. */
  readonly firstViolations: readonly Violation[];
}

/** What one step did. */
export interface Happening {
  readonly outcome: Outcome;
  /** The message that the step delivered, tried to, or dropped, as it stood before. */
  readonly flight: Flight | null;
  readonly launched: readonly Flight[];
  readonly milestone: "elected" | "committed" | null;
  readonly missingRule: ModelRuleId | null;
}

/** Frame n is the world after step n; frame 0 has no step. */
export interface Frame extends World, Happening {
  readonly index: number;
  readonly step: Step | null;
}

/** What a step sets in the next frame. All else carries over, or happened not at all. */
export type Change = Partial<World & Happening>;
