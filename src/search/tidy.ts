import type { Key } from "../model/clusterState";
import type { Action } from "./actions";
import type { Bounds } from "./bounds";
import type { Event } from "./event";
import { actionOf, moveOf, slotOf, Walk } from "./guided/walk";
import { Machine } from "./machine";
import type { Question } from "./question";
import { Memory } from "./tables/memory";

type Edit = (action: Action, index: number) => Action;

function numbersOf(action: Action): Partial<Key> {
  if (action.kind === "clientValue") return action.fields;
  if (action.kind === "publish") return action.message.state;
  return "message" in action ? action.message : action.kind === "startJoin" ? action : {};
}

function renumbered(action: Action, field: keyof Key, from: number, to: number): Action {
  if (numbersOf(action)[field] !== from) return action;
  const change = { [field]: to };
  if (action.kind === "clientValue") return { ...action, fields: { ...action.fields, ...change } };
  if (action.kind === "publish") {
    return { ...action, message: { ...action.message, state: { ...action.message.state, ...change } } };
  }
  return (
    "message" in action ? { ...action, message: { ...action.message, ...change } } : { ...action, ...change }
  ) as Action;
}

/** Rids a found run of what chance put there and the fault does not need: gaps in the numbers, changes of voters. */
export function tidied(question: Question, bounds: Bounds, events: readonly Event[]): Event[] {
  const machine = new Machine(question, new Memory(Number.POSITIVE_INFINITY));
  const walk = new Walk(machine, bounds.maxMessages);
  walk.enact(events);
  let path = walk.moves.slice();
  const actions = (): Action[] => path.map((move) => machine.actions.get(actionOf(move)));
  const tryEdit = (edit: Edit): boolean => {
    const edited = actions().map((action, index) =>
      moveOf(slotOf(path[index] ?? 0), machine.actionId(edit(action, index))),
    );
    const isKept = walk.retrace(edited);
    if (isKept) path = walk.moves.slice();
    return isKept;
  };

  for (const field of ["term", "version"] as const) {
    const used = [...new Set(actions().map((action) => numbersOf(action)[field] ?? 0))].sort((a, b) => a - b);
    let floor = 0;
    for (const number of used) {
      let lowest = number;
      while (lowest - 1 > floor && tryEdit((action) => renumbered(action, field, lowest, lowest - 1))) lowest--;
      floor = lowest;
    }
  }

  const publications = actions().flatMap(({ kind }, index) => (kind === "clientValue" ? [index] : []));
  for (const [count, position] of publications.entries()) {
    const changes: ((fields: Extract<Action, { fields: object }>["fields"]) => object)[] = [
      ({ lastCommittedConfiguration: _, ...rest }) => rest,
      ({ lastAcceptedConfiguration: _, ...rest }) => rest,
      // Different values are easier to follow.
      (fields) => ({ ...fields, value: bounds.values[count % bounds.values.length] }),
    ];
    for (const change of changes) {
      tryEdit((it, index) =>
        index === position && it.kind === "clientValue" ? { ...it, fields: change(it.fields) } : it,
      );
    }
  }
  return walk.eventsOf(path);
}
