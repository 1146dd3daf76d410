import type { Bounds } from "../bounds";
import { type Renaming, renamedNode } from "../renaming";
import { NO_OUTCOME, type TransitionCache } from "../transitionCache";
import { actionsWithin } from "./actionIds";

/** A step of one node. `sent` is `NONE` if it sends nothing new. */
export interface Edge {
  readonly action: number;
  readonly next: number;
  readonly sent: number;
}

/** The states that a node could reach, each with its steps. All states list their steps in one order of actions. */
export interface LocalAutomaton {
  /** The states numbered below this are where a node starts. */
  readonly starts: number;
  readonly edges: readonly (readonly Edge[])[];
}

const EDGE_BYTES = 50;

/**
 * Thread-modular reachability: each node is run alone against every message that any node could ever send. Invariant:
 * the result has every step of every run within the bounds, under any of the symmetries. It yields the steps attempted.
 */
export function* localAutomaton(
  transitions: TransitionCache,
  bounds: Bounds,
  symmetries: readonly Renaming[],
): Generator<number, LocalAutomaton> {
  const { nodes, messages, memory } = transitions;
  for (const renaming of symmetries) {
    for (const start of transitions.start) transitions.nodeId(renamedNode(renaming, transitions.node(start)));
  }
  const starts = nodes.length;
  const actionsOf = actionsWithin(transitions, bounds);
  const edges: Edge[][] = [];
  /** By state: how many of the messages it has been given. */
  const delivered: number[] = [];
  const attempt = (node: number, action: number, into: Edge[]): void => {
    const outcome = transitions.findOutcome(node, action);
    if (outcome === NO_OUTCOME) return;
    memory.charge(EDGE_BYTES);
    into.push({ action, next: transitions.next.get(outcome), sent: transitions.sent.get(outcome) });
  };
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (let node = 0; node < nodes.length; node++) {
      const own = edges[node] ?? [];
      const first = delivered[node] ?? 0;
      if (!edges[node]) for (const action of actionsOf(node)) attempt(node, action, own);
      let message = first;
      for (; message < messages.items.length; message++) attempt(node, transitions.delivery(message), own);
      edges[node] = own;
      delivered[node] = message;
      isGrowing ||= message > first;
      yield 1 + message - first;
    }
  }
  return { starts, edges };
}
