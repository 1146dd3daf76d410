import { BLANK_STATE, type Key } from "../model/clusterState";
import { idsOf } from "../model/nodeSet";
import type { Action } from "./actions";
import type { Bounds } from "./bounds";
import type { Event } from "./event";
import { symmetriesOf, symmetryTest } from "./exhaustive/symmetries";
import { actionOf, Execution, moveOf, type Path, slotOf } from "./guided/execution";
import type { Question } from "./question";
import { type Renaming, renamedEvent, renamedId } from "./renaming";
import { at } from "./tables/intList";
import { Memory } from "./tables/memory";
import { TransitionCache } from "./transitionCache";

type Fields = Extract<Action, { fields: object }>["fields"];

/** A run that takes on a change only if it still meets the target. */
class RunEditor {
  private path: Path;

  constructor(private readonly execution: Execution) {
    this.path = execution.moves.slice();
  }

  get actions(): Action[] {
    return this.path.map((move) => this.execution.transitions.actions.get(actionOf(move)));
  }

  get events(): Event[] {
    return this.execution.eventsOf(this.path);
  }

  tryActions(actions: readonly Action[]): boolean {
    const { execution, path } = this;
    execution.replay(
      path.map((move, index) => moveOf(slotOf(move), execution.transitions.actionId(at(actions, index)))),
    );
    return this.keepIfMet();
  }

  tryEvents(events: readonly Event[]): void {
    this.execution.replayEvents(events);
    this.keepIfMet();
  }

  private keepIfMet(): boolean {
    if (this.execution.isMet) this.path = this.execution.moves.slice();
    return this.execution.isMet;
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

function closeGaps(editor: RunEditor, field: keyof Key): void {
  const lower = (number: number): boolean =>
    editor.tryActions(
      editor.actions.map((it) => (numbersOf(it)[field] === number ? renumbered(it, { [field]: number - 1 }) : it)),
    );
  let floor = 0;
  for (const number of [...new Set(editor.actions.map((it) => numbersOf(it)[field] ?? 0))].sort((a, b) => a - b)) {
    let lowest = number;
    while (lowest - 1 > floor && lower(lowest)) lowest--;
    floor = lowest;
  }
}

/** Keeps the voters as they are where that will do, and takes the values in turn. */
function simplifyPublications(editor: RunEditor, { values }: Bounds): void {
  const positions = editor.actions.flatMap(({ kind }, index) => (kind === "clientValue" ? [index] : []));
  for (const [count, position] of positions.entries()) {
    const changes: ((fields: Fields) => Fields)[] = [
      ({ lastCommittedConfiguration: _, ...rest }) => rest,
      ({ lastAcceptedConfiguration: _, ...rest }) => rest,
      (fields) => ({ ...fields, value: at(values, count % values.length) }),
    ];
    for (const change of changes) {
      editor.tryActions(
        editor.actions.map((it, index) =>
          index === position && it.kind === "clientValue" ? { ...it, fields: change(it.fields) } : it,
        ),
      );
    }
  }
}

function countOwnVotesFirst(editor: RunEditor): void {
  for (let index = 0; index < editor.events.length; index++) {
    const { events } = editor;
    const vote = at(events, index);
    if (vote.input.kind !== "join" || vote.input.message.from !== vote.node) continue;
    const before = events.findLastIndex(
      ({ node, input }, other) => other < index && node === vote.node && input.kind !== "join",
    );
    editor.tryEvents(events.toSpliced(index, 1).toSpliced(before + 1, 0, vote));
  }
}

/** Among nodes that are alike, the first leader gets the lowest id, and so on. */
function renameInOrder(editor: RunEditor, question: Question, bounds: Bounds): void {
  const { events } = editor;
  const actors = [...events.filter(({ input }) => input.kind === "join"), ...events].map(({ node }) => node);
  const ids = idsOf(question.params.nodes);
  const inOrder: Renaming = new Map([...new Set([...actors, ...ids])].map((id, index) => [id, at(ids, index)]));
  const lower = (one: Renaming, other: Renaming): Renaming => {
    const differing = actors.find((id) => renamedId(one, id) !== renamedId(other, id));
    return differing !== undefined && renamedId(other, differing) < renamedId(one, differing) ? other : one;
  };
  // Most clusters are all alike, which spares listing the permutations.
  const best = symmetryTest(question, bounds)?.(inOrder) ? inOrder : symmetriesOf(question, bounds).reduce(lower);
  editor.tryEvents(events.map((event) => renamedEvent(best, event)));
}

/**
 * Test-case normalization: rewrites a found run to the lowest terms, versions and ids, and the fewest changes of voters.
 * Invariant: after each rewrite the run meets the target.
 */
export function normalized(question: Question, bounds: Bounds, events: readonly Event[]): Event[] {
  const execution = new Execution(
    new TransitionCache(question, new Memory(Number.POSITIVE_INFINITY)),
    bounds.maxMessages,
  );
  execution.replayEvents(events);
  const editor = new RunEditor(execution);
  closeGaps(editor, "term");
  closeGaps(editor, "version");
  simplifyPublications(editor, bounds);
  countOwnVotesFirst(editor);
  // Nodes that have taken steps, or have a state of their own, cannot trade places.
  if (
    question.start.index === 0 &&
    question.start.cluster.nodes.every((node) => node.lastAcceptedState === BLANK_STATE)
  ) {
    renameInOrder(editor, question, bounds);
  }
  return editor.events;
}
