import type { Move, State, StateGraph, Successor } from "./graph";

export const MOST_STATES = 2000;

/** Work that pauses after every state, so that a page can spread it between frames. */
export type Slices<Result> = Generator<void, Result>;

export interface Limits {
  readonly depth: number;
  readonly states: number;
}

/** Every state of at most `depth` steps is in the graph, and there are others. `by` names the limit that was met. */
export interface Cut {
  readonly by: keyof Limits;
  readonly depth: number;
}

/** A state on the run, with the last step number at which the run is in it. */
export interface Visit {
  readonly state: State;
  readonly index: number;
}

/** A state space, explored. */
export interface Exploration {
  readonly graph: StateGraph;
  readonly cut: Cut | null;
  /** From the first state on. Its last is the current one, unless the run goes further than is drawn. */
  readonly run: readonly Visit[];
  readonly isRunCut: boolean;
}

/** Breadth-first search by whole layers: one that does not fit is left out altogether, so that no depth is half drawn. */
export function* explore(
  graph: StateGraph,
  limits: Limits,
  movesFrom = (state: State): readonly Move[] => graph.space.movesAt(state.cluster),
): Slices<Cut | null> {
  for (let layer = [graph.root], depth = 0; layer.length > 0; depth++) {
    const known = graph.states.length;
    const room = depth < limits.depth ? limits.states - known : 0;
    const successors: Successor[] = [];
    const fresh = new Set<string>();
    for (const state of layer) {
      for (const move of movesFrom(state)) {
        const successor = graph.successor(state, move);
        if (!successor) continue;
        successors.push(successor);
        if (!graph.find(successor.key)) fresh.add(successor.key);
      }
      if (fresh.size > room) return { by: depth < limits.depth ? "states" : "depth", depth };
      yield;
    }
    for (const successor of successors) {
      graph.connect(successor);
      yield;
    }
    for (const state of layer) state.isExpanded = true;
    layer = graph.states.slice(known);
  }
  return null;
}
