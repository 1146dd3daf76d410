import { sameKey } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import { addresseeOf, keyOf, type Message } from "../../model/messages";
import { actionAt } from "../actions";
import type { Event } from "../event";
import { at, IntList, intAt, NONE } from "../tables/intList";
import { EMPTY } from "../tables/sequences";
import { Target } from "../target";
import { NO_OUTCOME, type TransitionCache } from "../transitionCache";
import { CoverageFeatures, skipsRule } from "./coverageFeatures";

/** A move is an action at a slot, as one number. A path is a list of moves. */
export type Path = readonly number[];

const SLOTS = 16;
export const moveOf = (slot: number, action: number): number => action * SLOTS + slot;
export const slotOf = (move: number): number => move & (SLOTS - 1);
export const actionOf = (move: number): number => move >> 4;

/** How far back an execution looks for messages, so that a step costs the same after a long run. */
const RECENT_MESSAGES = 48;

function isAboutSameKey(a: Message, b: Message): boolean {
  if (a.kind === "join" || b.kind === "join") return "term" in a && "term" in b && a.term === b.term;
  return sameKey(keyOf(a), keyOf(b));
}

/** One run, made a step at a time from the start of a search. It takes no more steps once it meets the target. */
export class Execution {
  readonly nodes: Int32Array;
  readonly slots: readonly number[];
  readonly moves: number[] = [];
  readonly features: number[] = [];
  /** The last messages from before the start, then those of this run. */
  readonly messages: number[];
  isMet = false;
  /** Steps attempted by all runs together: the search's clock. */
  effort = 0;
  /** It also stops at this many steps. */
  maxLength = Number.POSITIVE_INFINITY;

  private readonly target: Target;
  private readonly room: number;
  /** By message: 1 if this run has sent it. */
  private readonly isNew: IntList;
  /** Three numbers a move: 1 if it sent something new, then the node's state and the history before it. */
  private readonly undo: number[] = [];
  private readonly coverage: CoverageFeatures;
  private history = EMPTY;

  constructor(
    readonly transitions: TransitionCache,
    maxMessages = Number.POSITIVE_INFINITY,
  ) {
    const recent = Math.min(transitions.oldMessages, RECENT_MESSAGES);
    this.messages = Array.from({ length: recent }, (_, index) => transitions.oldMessages - recent + index);
    this.room = maxMessages - transitions.oldMessages + recent;
    this.target = new Target(transitions);
    this.nodes = Int32Array.from(transitions.start);
    this.slots = transitions.start.map((_, slot) => slot);
    this.isNew = new IntList(transitions.memory);
    this.coverage = new CoverageFeatures(transitions);
  }

  get isOver(): boolean {
    return this.isMet || this.moves.length >= this.maxLength;
  }

  /** Takes back all but the first moves. */
  rewindTo(length: number): void {
    const { moves, undo, nodes } = this;
    while (moves.length > length) {
      this.features.pop();
      this.history = undo.pop() as number;
      nodes[slotOf(moves.pop() as number)] = undo.pop() as number;
      if (undo.pop() === 1) this.isNew.set(this.messages.pop() as number, 0);
    }
    this.isMet = this.target.isMet(nodes, this.history);
  }

  nodeAt(slot: number): CoordinationState {
    return this.transitions.node(intAt(this.nodes, slot));
  }

  /** Returns whether the step was taken: the rules allow it, and it changes something. */
  take(slot: number, action: number): boolean {
    if (this.isOver) return false;
    this.effort++;
    const { transitions, nodes } = this;
    const outcome = transitions.outcome(intAt(nodes, slot), action);
    if (outcome === NO_OUTCOME) return false;
    const sent = transitions.sent.get(outcome);
    const next = transitions.next.get(outcome);
    const sendsNew = sent !== NONE && !this.isSent(sent);
    if (sendsNew ? this.messages.length >= this.room : next === nodes[slot]) return false;
    this.undo.push(sendsNew ? 1 : 0, intAt(nodes, slot), this.history);
    if (sendsNew) {
      this.isNew.set(sent, 1);
      this.messages.push(sent);
      this.history = this.target.afterSending(this.history, sent);
    }
    this.features.push(this.coverage.of(intAt(nodes, slot), action, outcome));
    nodes[slot] = next;
    this.moves.push(moveOf(slot, action));
    this.isMet = this.target.isMet(nodes, this.history);
    return true;
  }

  deliver(slot: number, message: number): boolean {
    return this.take(slot, this.transitions.delivery(message));
  }

  get lastMessage(): number {
    return this.messages.at(-1) ?? NONE;
  }

  /** Whether only a changed rule lets a node take an action as it would. */
  wouldSkipRule(slot: number, action: number): boolean {
    const node = intAt(this.nodes, slot);
    const outcome = this.transitions.outcome(node, action);
    this.effort++;
    return outcome !== NO_OUTCOME && skipsRule(this.coverage.of(node, action, outcome));
  }

  /**
   * Takes the moves of another run as far as they still apply; a message that is no longer sent is replaced by a similar one.
   * `isStrict` gives up at the first that does not.
   */
  follow(path: Path, from = 0, to = path.length, isStrict = false): void {
    for (let index = from; index < to && !this.isOver; index++) {
      const move = at(path, index);
      const slot = slotOf(move);
      const action = actionOf(move);
      const message = this.transitions.handled.get(action) - 1;
      const isTaken =
        message === NONE || this.isSent(message)
          ? this.take(slot, action)
          : this.deliverSimilar(slot, message, true) || (!isStrict && this.deliverSimilar(slot, message, false));
      if (isStrict && !isTaken) return;
    }
  }

  /** Follows a path from the start, and returns whether it meets the target. */
  replay(path: Path): boolean {
    this.rewindTo(0);
    this.follow(path);
    return this.isMet;
  }

  /** Like `replay`, for a run that was made elsewhere. */
  replayEvents(events: readonly Event[]): void {
    this.rewindTo(0);
    for (const { node, input } of events) {
      const slot = this.slots.findIndex((it) => this.nodeAt(it).localNode === node);
      this.follow([moveOf(slot, this.transitions.actionId(actionAt(this.nodeAt(slot), input)))]);
    }
  }

  eventsOf(path: Path): Event[] {
    this.rewindTo(0);
    return path.map((move) => {
      const event = this.transitions.eventOf(intAt(this.nodes, slotOf(move)), actionOf(move));
      this.take(slotOf(move), actionOf(move));
      return event;
    });
  }

  private isSent(message: number): boolean {
    return message < this.transitions.oldMessages || this.isNew.get(message) === 1;
  }

  private deliverSimilar(slot: number, id: number, needsSameKey: boolean): boolean {
    const { messages, transitions } = this;
    const wanted = transitions.messages.get(id);
    for (let index = messages.length - 1; index >= 0 && index >= messages.length - RECENT_MESSAGES; index--) {
      const other = transitions.messages.get(at(messages, index));
      if (other.kind !== wanted.kind || (other.from !== wanted.from && addresseeOf(other) !== null)) continue;
      if ((!needsSameKey || isAboutSameKey(other, wanted)) && this.deliver(slot, at(messages, index))) return true;
    }
    return false;
  }
}
