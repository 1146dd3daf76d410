import type { Bounds } from "../bounds";
import { at, intAt, NONE } from "../tables/intList";
import type { Target } from "../target";
import type { TransitionCache } from "../transitionCache";
import { bisimilarStates, effectiveEdges } from "./bisimulation";
import { everUsed, type MessageSet, only, surelySent } from "./dataflow";
import { localAutomaton } from "./localAutomaton";
import { symmetriesOf } from "./symmetries";

/** Tables in which bisimilar states of a node are one state, with the messages that each may still need. */
export interface Quotient {
  readonly transitions: TransitionCache;
  readonly target: Target;
  /** By state. A message that no node's state lists, and that the target does not read, is dead. */
  readonly live: readonly MessageSet[];
}

/**
 * Compositional minimisation, derived by running the scenario's own handlers. Invariant: from a state and from its
 * representative, the same actions send the same new messages, and pass through states that the target cannot tell apart.
 * The tables must be unused so far. It yields the work that it has done.
 */
export function* quotientOf(transitions: TransitionCache, target: Target, bounds: Bounds): Generator<number, Quotient> {
  const automaton = yield* localAutomaton(transitions, bounds, symmetriesOf(transitions.question, bounds));
  const sentAlready = surelySent(automaton);
  const isRepeat = (node: number, message: number): boolean => (at(sentAlready, node) & only(message)) !== 0n;
  const edges = automaton.edges.map((own, node) =>
    own.map((edge) => (edge.sent !== NONE && isRepeat(node, edge.sent) ? { ...edge, sent: NONE } : edge)),
  );
  const representatives = yield* bisimilarStates(
    edges,
    (node) => `${transitions.node(node).localNode} ${target.observationOf(node)}`,
  );
  const merged = edges.map((own, node) =>
    representatives[node] === node
      ? effectiveEdges(own, node, representatives).map((edge) => ({ ...edge, next: intAt(representatives, edge.next) }))
      : [],
  );
  // A message that could be sent again is kept where messages are counted, or it would count twice.
  const counts = bounds.maxMessages !== undefined;
  const live = everUsed(
    merged,
    ({ action, sent }) => only(transitions.handled.get(action) - 1) | only(counts ? sent : NONE),
  );
  transitions.merge({ representatives, isRepeat });
  return { transitions, target, live };
}
