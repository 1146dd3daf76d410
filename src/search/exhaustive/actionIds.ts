import { type Action, ownActions } from "../actions";
import type { Bounds } from "../bounds";
import type { TransitionCache } from "../transitionCache";

/** `ownActions`, by the numbers of states and actions. */
export function actionsWithin(transitions: TransitionCache, bounds: Bounds): (node: number) => number[] {
  const actionsOf = ownActions(transitions.params, bounds);
  // Only publications are made anew for each state.
  const known = new Map<Action, number>();
  return (node) =>
    actionsOf(transitions.node(node)).map((action) => {
      const id = known.get(action) ?? transitions.actionId(action);
      if (action.kind !== "clientValue") known.set(action, id);
      return id;
    });
}
