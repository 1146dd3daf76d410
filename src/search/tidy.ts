import { BLANK_STATE, type Key } from "../model/clusterState";
import type { Action } from "./actions";
import type { Bounds } from "./bounds";
import type { Event } from "./event";
import { symmetriesOf } from "./exhaustive/symmetries";
import { actionOf, moveOf, type Path, slotOf, Walk } from "./guided/walk";
import { Machine } from "./machine";
import type { Question } from "./question";
import { renamedEvent, renamedId } from "./renaming";
import { at } from "./tables/intList";
import { Memory } from "./tables/memory";

type Fields = Extract<Action, { fields: object }>["fields"];

/** A run that takes on a change only if it still meets the target. */
class Draft {
  private path: Path;

  constructor(private readonly walk: Walk) {
    this.path = walk.moves.slice();
  }

  get actions(): Action[] {
    return this.path.map((move) => this.walk.machine.actions.get(actionOf(move)));
  }

  get events(): Event[] {
    return this.walk.eventsOf(this.path);
  }

  tryActions(actions: readonly Action[]): boolean {
    const { walk, path } = this;
    walk.retrace(path.map((move, index) => moveOf(slotOf(move), walk.machine.actionId(at(actions, index)))));
    return this.keepIfMet();
  }

  tryEvents(events: readonly Event[]): void {
    this.walk.enact(events);
    this.keepIfMet();
  }

  private keepIfMet(): boolean {
    if (this.walk.isMet) this.path = this.walk.moves.slice();
    return this.walk.isMet;
  }
}

function numbersOf(action: Action): Partial<Key> {
  if (action.kind === "clientValue") return action.fields;
  if (action.kind === "publish") return action.message.state;
  return "message" in action ? action.message : action.kind === "startJoin" ? action : {};
}

function renumbered(action: Action, change: Partial<Key>): Action {
  if (action.kind === "clientValue") return { ...action, fields: { ...action.fields, ...change } };
  if (action.kind === "publish") {
    return { ...action, message: { ...action.message, state: { ...action.message.state, ...change } } };
  }
  return (
    "message" in action ? { ...action, message: { ...action.message, ...change } } : { ...action, ...change }
  ) as Action;
}

function closeGaps(draft: Draft, field: keyof Key): void {
  const lower = (number: number): boolean =>
    draft.tryActions(
      draft.actions.map((it) => (numbersOf(it)[field] === number ? renumbered(it, { [field]: number - 1 }) : it)),
    );
  let floor = 0;
  for (const number of [...new Set(draft.actions.map((it) => numbersOf(it)[field] ?? 0))].sort((a, b) => a - b)) {
    let lowest = number;
    while (lowest - 1 > floor && lower(lowest)) lowest--;
    floor = lowest;
  }
}

/** Keeps the voters as they are where that will do, and takes the values in turn. */
function simplifyPublications(draft: Draft, { values }: Bounds): void {
  const positions = draft.actions.flatMap(({ kind }, index) => (kind === "clientValue" ? [index] : []));
  for (const [count, position] of positions.entries()) {
    const changes: ((fields: Fields) => Fields)[] = [
      ({ lastCommittedConfiguration: _, ...rest }) => rest,
      ({ lastAcceptedConfiguration: _, ...rest }) => rest,
      (fields) => ({ ...fields, value: at(values, count % values.length) }),
    ];
    for (const change of changes) {
      draft.tryActions(
        draft.actions.map((it, index) =>
          index === position && it.kind === "clientValue" ? { ...it, fields: change(it.fields) } : it,
        ),
      );
    }
  }
}

function countOwnVotesFirst(draft: Draft): void {
  for (let index = 0; index < draft.events.length; index++) {
    const { events } = draft;
    const vote = at(events, index);
    if (vote.input.kind !== "join" || vote.input.message.from !== vote.node) continue;
    const before = events.findLastIndex(
      ({ node, input }, other) => other < index && node === vote.node && input.kind !== "join",
    );
    draft.tryEvents(events.toSpliced(index, 1).toSpliced(before + 1, 0, vote));
  }
}

/** Among nodes that are alike, the first leader gets the lowest id, and so on. */
function castInOrder(draft: Draft, question: Question, bounds: Bounds): void {
  const { events } = draft;
  const cast = [...events.filter(({ input }) => input.kind === "join"), ...events].map(({ node }) => node);
  const best = symmetriesOf(question, bounds).reduce((one, other) => {
    const differing = cast.find((id) => renamedId(one, id) !== renamedId(other, id));
    return differing !== undefined && renamedId(other, differing) < renamedId(one, differing) ? other : one;
  });
  draft.tryEvents(events.map((event) => renamedEvent(best, event)));
}

/** Rids a found run of what chance put there and the fault does not need. */
export function tidied(question: Question, bounds: Bounds, events: readonly Event[]): Event[] {
  const walk = new Walk(new Machine(question, new Memory(Number.POSITIVE_INFINITY)), bounds.maxMessages);
  walk.enact(events);
  const draft = new Draft(walk);
  closeGaps(draft, "term");
  closeGaps(draft, "version");
  simplifyPublications(draft, bounds);
  countOwnVotesFirst(draft);
  // Nodes that have taken steps, or have a state of their own, cannot trade places.
  if (
    question.start.index === 0 &&
    question.start.cluster.nodes.every((node) => node.lastAcceptedState === BLANK_STATE)
  ) {
    castInOrder(draft, question, bounds);
  }
  return draft.events;
}
