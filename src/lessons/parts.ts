import { elect, publishAndReplicate } from "../analysis/nodeShortcuts";
import { bootstrapAll } from "../analysis/shortcuts";
import { advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { firstFrame, paramsOf } from "../engine/replay";
import type { NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import { type ClusterSetup, plainCluster, type Step } from "../scenario/scenario";

// Builders for the steps of examples and lessons.

/** One step, or a shortcut that is given the run so far. */
export type Part = Step | ((params: Params, frame: Frame) => readonly Step[]);

/** The steps `before`, and then the parts. A text is the note on the step before it. */
export function stepsOf(
  cluster: ClusterSetup,
  parts: readonly (Part | string)[],
  before: readonly Step[] = [],
): Step[] {
  const params = paramsOf(cluster);
  const steps = [...before];
  for (const part of parts) {
    if (typeof part === "string") steps.push({ ...(steps.pop() as Step), note: part });
    else if (typeof part === "function") steps.push(...part(params, advanceAll(params, firstFrame(cluster), steps)));
    else steps.push(part);
  }
  return steps;
}

export const stands = (node: NodeId, term: number): Step => ({ kind: "requestVotes", node, term });

export function votes(node: NodeId, candidate: NodeId, term: number): Step {
  return { kind: "startJoin", node, candidate, term };
}

export const countsVote = (node: NodeId, from: NodeId, term: number): Step => ({ kind: "join", node, from, term });

/** Only these voters hear the request, and the candidate counts each vote. */
export const winsWith = (node: NodeId, term: number, voters: readonly NodeId[]): Step[] => [
  stands(node, term),
  ...voters.flatMap((voter) => [votes(voter, node, term), countsVote(node, voter, term)]),
];

/** The same, but all of them vote before the first vote is counted. */
export const winsInRounds = (node: NodeId, term: number, voters: readonly NodeId[]): Step[] => [
  stands(node, term),
  ...voters.map((voter) => votes(voter, node, term)),
  ...voters.map((voter) => countsVote(node, voter, term)),
];

export function publishes(node: NodeId, value: string, voters?: readonly NodeId[]): Step & { kind: "clientValue" } {
  return { kind: "clientValue", node, state: { value, ...(voters && { lastAcceptedConfiguration: voters }) } };
}

export function wins(node: NodeId): Part {
  return (params, frame) => elect(params, frame, node);
}

export function commits(node: NodeId, value: string): Part {
  return (params, frame) => publishAndReplicate(params, frame, publishes(node, value));
}

/** The deliveries that concern one published state. */
export interface Publication {
  acceptedBy(node: NodeId): Step;
  ackOf(node: NodeId): Step;
  appliedBy(node: NodeId): Step;
  /** Each accepts the state, and then the leader counts each. */
  storedBy(...nodes: NodeId[]): Step[];
}

export function publication(leader: NodeId, term: number, version: number): Publication {
  const acceptedBy = (node: NodeId): Step => ({ kind: "publish", node, from: leader, term, version });
  const ackOf = (from: NodeId): Step => ({ kind: "respond", node: leader, from, term, version });
  return {
    acceptedBy,
    ackOf,
    appliedBy: (node) => ({ kind: "commit", node, from: leader, term, version }),
    storedBy: (...nodes) => [...nodes.map(acceptedBy), ...nodes.map(ackOf)],
  };
}

/** Only the first three nodes are bootstrapped as voters. */
export const withSpares = (size: number): ClusterSetup => ({
  ...plainCluster(size),
  bootstrapConfigurations: [[1, 2, 3]],
});

/** Every message that is on its way is lost, or every one to these nodes. */
export function lost(...receivers: NodeId[]): Part {
  return (_, { traffic }) =>
    [...traffic.inFlight.values()]
      .filter(({ delivery }) => receivers.length === 0 || receivers.includes(delivery.node))
      .map(({ delivery }) => ({ kind: "drop", delivery }));
}

export const stops = (node: NodeId): Step => ({ kind: "stop", node });

export const HEAL: Step = { kind: "heal" };

/** N1 leads term 1, and every node has applied “a”. */
export const SETTLED: readonly Part[] = [bootstrapAll, wins(1), commits(1, "a")];
