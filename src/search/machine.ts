import type { ClusterState } from "../model/clusterState";
import { stateContent } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { handle } from "../model/handlers";
import { inputFor } from "../model/input";
import { addresseeOf, type Message, messageContent } from "../model/messages";
import type { Params } from "../model/params";
import { exclusionOf } from "../model/periods";
import { type Action, inputAt } from "./actions";
import type { Event } from "./event";
import { isBlockedByFault } from "./faults";
import type { Question } from "./question";
import { Interner } from "./tables/interner";
import { at, IntList, NONE } from "./tables/intList";
import type { Memory } from "./tables/memory";
import { PairMemo } from "./tables/pairMemo";
import { RowTable } from "./tables/rowTable";

/** The outcome of an action that is refused, or changes nothing. */
export const NO_OUTCOME = 0;

const NODE_BYTES = 130;

function actionKey(action: Action): string {
  if ("message" in action) return messageContent(action.message);
  return action.kind === "startJoin" ? `${action.candidate} ${action.term}` : JSON.stringify(action);
}

/**
 * The protocol over small integers. Node states, messages and actions are numbered as they turn up, and the model's
 * `handle` is called once for each pair of a node state and an action.
 */
export class Machine {
  readonly params: Params;
  readonly nodes: CoordinationState[] = [];
  readonly messages: Interner<Message>;
  readonly actions: Interner<Action>;
  /** The nodes' states where the search starts, in the order of their ids. A node's place here is its slot. */
  readonly start: readonly number[];
  /** Messages numbered below this were sent before the search starts. */
  readonly oldMessages: number;
  /** By outcome: the node's next state, and the message that it sends (`NONE` for an old one too). */
  readonly next: IntList;
  readonly sent: IntList;
  /** By action: the message that it handles, plus one. */
  readonly handled: IntList;

  private readonly outcomes: PairMemo;
  private readonly deliveries: IntList;
  private readonly numbers: Interner<number>;
  private readonly states: Interner<ClusterState>;
  /** Most steps keep the very object that the node had accepted, which spares making its key. */
  private readonly keptStates = new Map<ClusterState, number>();
  private readonly nodeRows: RowTable;
  private readonly row = new Int32Array(7);

  constructor(
    readonly question: Question,
    readonly memory: Memory,
  ) {
    this.params = question.params;
    this.messages = new Interner(messageContent, memory);
    this.actions = new Interner(actionKey, memory);
    this.numbers = new Interner<number>((number) => number, memory);
    this.states = new Interner(stateContent, memory);
    this.nodeRows = new RowTable(this.row.length, memory);
    this.outcomes = new PairMemo(memory);
    this.next = new IntList(memory);
    this.sent = new IntList(memory);
    this.handled = new IntList(memory);
    this.deliveries = new IntList(memory);
    this.next.push(NONE);
    this.sent.push(NONE);
    const { nodes, sent } = question.start.cluster;
    this.start = nodes.map((node) => this.nodeId(node));
    for (const message of sent.log) this.messages.intern(message);
    this.oldMessages = sent.log.size;
  }

  node(id: number): CoordinationState {
    return at(this.nodes, id);
  }

  nodeId(node: CoordinationState): number {
    const { row } = this;
    const state = this.stateId(node.lastAcceptedState);
    row[0] = node.localNode * 4 + (node.electionWon ? 2 : 0) + (node.startedJoinSinceLastReboot ? 1 : 0);
    row[1] = this.numbers.intern(node.currentTerm);
    row[2] = state;
    row[3] = node.joinVotes;
    row[4] = this.numbers.intern(node.lastPublishedVersion);
    row[5] = node.lastPublishedConfiguration;
    row[6] = node.publishVotes;
    const id = this.nodeRows.intern(row);
    if (id === this.nodes.length) {
      this.memory.charge(NODE_BYTES);
      const kept = this.states.get(state);
      this.nodes.push(kept === node.lastAcceptedState ? node : { ...node, lastAcceptedState: kept });
    }
    return id;
  }

  private stateId(state: ClusterState): number {
    const kept = this.keptStates.get(state);
    if (kept !== undefined) return kept;
    const id = this.states.intern(state);
    this.keptStates.set(this.states.get(id), id);
    return id;
  }

  /** The action of handling a message. */
  delivery(message: number): number {
    if (this.deliveries.get(message) === 0) {
      const action = this.actions.intern(inputFor(this.messages.get(message)));
      this.deliveries.set(message, action + 1);
      this.handled.set(action, message + 1);
    }
    return this.deliveries.get(message) - 1;
  }

  actionId(action: Action): number {
    return "message" in action ? this.delivery(this.messages.intern(action.message)) : this.actions.intern(action);
  }

  outcome(node: number, action: number): number {
    const known = this.outcomes.get(node, action);
    return known === NONE ? this.outcomes.add(node, action, this.findOutcome(node, action)) : known;
  }

  private findOutcome(id: number, action: number): number {
    const node = this.node(id);
    const input = inputAt(node, this.actions.get(action));
    if ("message" in input && (addresseeOf(input.message) ?? node.localNode) !== node.localNode) return NO_OUTCOME;
    if (isBlockedByFault(this.question.start, node.localNode, input)) return NO_OUTCOME;
    const effect = handle(this.params, node, input);
    const { period } = this.question;
    if (typeof effect === "string" || (period && exclusionOf(period, node.localNode, input))) return NO_OUTCOME;
    const next = this.nodeId(effect.node);
    const message = effect.sent ? this.messages.intern(effect.sent) : NONE;
    const sent = message < this.oldMessages ? NONE : message;
    if (next === id && sent === NONE) return NO_OUTCOME;
    this.sent.push(sent);
    return this.next.push(next);
  }

  eventOf(id: number, action: number): Event {
    const node = this.node(id);
    return { node: node.localNode, input: inputAt(node, this.actions.get(action)) };
  }
}
