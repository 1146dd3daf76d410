import { type Cluster, nodeOf } from "./cluster";
import { type Key, keyLE } from "./clusterState";
import type { Input } from "./input";
import { has, type NodeId, type NodeSet } from "./nodeSet";

/** The parameters of an `ElectionExec` or a `PublicationExec`, under the Lean's names. */
export interface Period {
  readonly kind: "election" | "publication";
  /** The candidate, or the publishing leader. */
  readonly c: NodeId;
  readonly t: number;
  readonly Q: NodeSet;
  /** (kt, kv): the key that c had accepted when the period began. Only an election reads it. */
  readonly k: Key;
}

export type RestrictionId =
  | `election.${"noBootstrap" | "noRivalTerm" | "noNewPublication" | "noFresherState" | "noRestart"}`
  | `publication.${"noHigherTerm" | "noNewPublication" | "noRestart"}`;

export function electionPeriod(cluster: Cluster, c: NodeId, t: number, Q: NodeSet): Period {
  const { term, version } = nodeOf(cluster, c).lastAcceptedState;
  return { kind: "election", c, t, Q, k: { term, version } };
}

export function publicationPeriod(cluster: Cluster, c: NodeId, Q: NodeSet): Period {
  return { ...electionPeriod(cluster, c, nodeOf(cluster, c).currentTerm, Q), kind: "publication" };
}

const isInside = ({ c, Q }: Period, node: NodeId): boolean => node === c || has(Q, node);

function electionRestriction(period: Period, node: NodeId, input: Input): RestrictionId | null {
  const { c, t, k } = period;
  switch (input.kind) {
    case "bootstrap":
      return isInside(period, node) ? "election.noBootstrap" : null;
    case "startJoin":
      return input.term < t || (input.candidate === c && input.term === t) ? null : "election.noRivalTerm";
    case "clientValue":
      return "election.noNewPublication";
    case "publish":
      return isInside(period, node) && !keyLE(input.message.state, k) ? "election.noFresherState" : null;
    case "restart":
      return isInside(period, node) ? "election.noRestart" : null;
    default:
      return null;
  }
}

function publicationRestriction(period: Period, node: NodeId, input: Input): RestrictionId | null {
  switch (input.kind) {
    case "startJoin":
      return isInside(period, node) && input.term > period.t ? "publication.noHigherTerm" : null;
    case "clientValue":
      return node === period.c ? "publication.noNewPublication" : null;
    case "restart":
      return node === period.c ? "publication.noRestart" : null;
    default:
      return null;
  }
}

/** Why a step that the rules allow is no `ElectionStep`, or `PublicationStep`, of this period. */
export function restrictionOf(period: Period, node: NodeId, input: Input): RestrictionId | null {
  return period.kind === "election"
    ? electionRestriction(period, node, input)
    : publicationRestriction(period, node, input);
}
