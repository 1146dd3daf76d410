import type { NodeId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { advanceAll } from "../../scenario/run/advance";
import type { Frame } from "../../scenario/run/frame";
import { firstFrame, paramsOf } from "../../scenario/run/replay";
import { type ClusterSetup, newScenario, plainCluster, type Step } from "../../scenario/scenario";
import { elect, publishAndReplicate } from "../../scenario/shortcuts";
import type { Example } from "./example";

/** One step, or a shortcut that is given the run so far. */
type Part = Step | ((params: Params, frame: Frame) => readonly Step[]);

/** A text is the note on the step before it. */
type Line = Part | string;

interface Script extends Omit<Example, "build" | "group"> {
  /** Three nodes unless given. */
  readonly cluster?: ClusterSetup;
  readonly lines: readonly Line[];
}

function stepsOf(cluster: ClusterSetup, lines: readonly Line[]): Step[] {
  const params = paramsOf(cluster);
  const steps: Step[] = [];
  for (const line of lines) {
    if (typeof line === "string") steps.push({ ...(steps.pop() as Step), note: line });
    else if (typeof line === "function") steps.push(...line(params, advanceAll(params, firstFrame(cluster), steps)));
    else steps.push(line);
  }
  return steps;
}

export function scripted(group: Example["group"], scripts: readonly Script[]): Example[] {
  return scripts.map(({ cluster = plainCluster(3), lines, ...about }) => ({
    ...about,
    group,
    build: () => newScenario(cluster, stepsOf(cluster, lines), about.title),
  }));
}

export const stands = (node: NodeId, term: number): Step => ({ kind: "requestVotes", node, term });

export function votes(node: NodeId, candidate: NodeId, term: number): Step {
  return { kind: "startJoin", node, candidate, term };
}

export const countsVote = (node: NodeId, from: NodeId, term: number): Step => ({ kind: "join", node, from, term });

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

/** The first three nodes vote; the others are spares. */
export const withSpares = (size: number): ClusterSetup => ({
  ...plainCluster(size),
  bootstrapConfigurations: [[1, 2, 3]],
});
