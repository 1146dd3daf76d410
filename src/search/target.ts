import type { CoordinationState } from "../model/coordinationState";
import type { Message, MessageKind } from "../model/messages";
import { withMessage } from "../properties/facts";
import type { Context, NodeView } from "../properties/property";
import { type Clause, clausesOf, isAnswered } from "./clauses";
import { Interner } from "./tables/interner";
import { IntList, intAt, NONE } from "./tables/intList";
import { PairMemo } from "./tables/pairMemo";
import { EMPTY, Sequences } from "./tables/sequences";
import type { TransitionCache } from "./transitionCache";

const KEPT_CONTEXTS = 10_000;

/** The projection of a node that no check across nodes sees. */
const UNSEEN = 0;

const seenThrough = ({ includes, fields }: NodeView, node: CoordinationState): unknown[] | null =>
  includes(node) ? [node.localNode, ...fields.map((field) => node[field])] : null;

/**
 * Evaluates what a search looks for, memoised. Invariant: a memo's key holds all that the clauses declare they can see.
 * A history is the sequence of new messages that the clauses read, and a set of clauses is a bit mask.
 */
export class Target {
  readonly looksAtNodes: boolean;
  /** Whether what the nodes meet depends on the history. */
  readonly nodesReadMessages: boolean;
  private readonly clauses: readonly Clause[];
  /** The clauses that one node can meet, and those that several can. */
  private readonly ofEachNode: number;
  private readonly ofAllNodes: number;
  /** By the clauses met: the verdict of the messages alone, and of the whole cluster. */
  private readonly messageVerdicts: (boolean | undefined)[] = [];
  private readonly verdicts: (boolean | undefined)[] = [];
  private readonly kinds: ReadonlySet<MessageKind>;
  private readonly histories: Sequences;
  private readonly contexts = new Map<number, Context>();
  /** Null when some check across nodes sees everything. */
  private readonly views: readonly NodeView[] | null;
  private readonly projections: Interner<string>;
  /** By node state: its projection, plus one. */
  private readonly projectionByNode: IntList;
  private readonly projectedClusters: Sequences;
  private readonly metByHistory: IntList;
  private readonly metByNode: PairMemo;
  private readonly metByCluster: PairMemo;

  constructor(private readonly transitions: TransitionCache) {
    const { question, memory } = transitions;
    const clauses = clausesOf(question);
    const views = clauses.flatMap(({ acrossNodes = [] }) => acrossNodes.map(({ view }) => view));
    this.clauses = clauses;
    this.ofEachNode = this.those(({ atNode }) => atNode !== undefined);
    this.ofAllNodes = this.those(({ acrossNodes = [] }) => acrossNodes.length > 0);
    this.looksAtNodes = (this.ofEachNode | this.ofAllNodes) !== 0;
    const reading = this.those(({ nodesIgnoreMessages }) => !nodesIgnoreMessages);
    this.nodesReadMessages = (reading & (this.ofEachNode | this.ofAllNodes)) !== 0;
    this.kinds = new Set(clauses.flatMap(({ reads }) => reads));
    this.histories = new Sequences(memory);
    this.views = views.every((view) => view !== undefined) ? views : null;
    this.projections = new Interner((key) => key, memory);
    this.projectionByNode = new IntList(memory);
    this.projectedClusters = new Sequences(memory);
    this.metByNode = new PairMemo(memory);
    this.metByCluster = new PairMemo(memory);
    this.metByHistory = new IntList(memory);
    this.evaluate(EMPTY, null, 0);
  }

  /** The history after one more message is sent. */
  afterSending(before: number, id: number): number {
    const message = this.transitions.messages.get(id);
    if (!this.kinds.has(message.kind)) return before;
    const history = this.histories.append(before, id);
    if (history === this.metByHistory.length) this.evaluate(history, message, this.metByHistory.get(before));
    return history;
  }

  /** Whether the messages meet the target, whatever the nodes' states are. */
  isMetByMessages(history: number): boolean {
    const met = this.metByHistory.get(history);
    const { settings } = this.transitions.question;
    this.messageVerdicts[met] ??= isAnswered(settings, met, this.ofEachNode | this.ofAllNodes);
    return this.messageVerdicts[met];
  }

  /** `nodes` begins with each node's state. */
  isMet(nodes: Int32Array, history: number): boolean {
    let met = this.metByHistory.get(history);
    if (this.ofEachNode !== 0) {
      const { length } = this.transitions.start;
      for (let slot = 0; slot < length; slot++) met |= this.metAt(intAt(nodes, slot), history);
    }
    if (this.ofAllNodes !== 0) met |= this.metAcross(nodes, history);
    return this.verdictOn(met);
  }

  /** Equal for two states of a node only if `isMet` cannot tell them apart. */
  classOf(node: number, history: number): number {
    return this.projectionOf(node) * 2 ** this.clauses.length + (this.ofEachNode === 0 ? 0 : this.metAt(node, history));
  }

  private verdictOn(met: number): boolean {
    this.verdicts[met] ??= isAnswered(this.transitions.question.settings, met, 0);
    return this.verdicts[met];
  }

  private evaluate(history: number, added: Message | null, metBefore: number): void {
    const context = this.contextOf(history);
    this.metByHistory.push(this.those(({ inMessages }, bit) => inMessages?.(context, metBefore & bit ? null : added)));
  }

  private metAt(id: number, history: number): number {
    const seen = this.nodesReadMessages ? history : EMPTY;
    const known = this.metByNode.get(id, seen);
    return known === NONE ? this.metByNode.add(id, seen, this.evaluateNode(id, seen)) : known;
  }

  private evaluateNode(id: number, history: number): number {
    const [node, context] = [this.transitions.node(id), this.contextOf(history)];
    return this.those(({ atNode }) => atNode?.(node, context));
  }

  private metAcross(nodes: Int32Array, history: number): number {
    const { length } = this.transitions.start;
    let cluster = EMPTY;
    for (let slot = 0; slot < length; slot++) {
      const projection = this.projectionOf(intAt(nodes, slot));
      if (projection !== UNSEEN) cluster = this.projectedClusters.append(cluster, projection);
    }
    const seen = this.nodesReadMessages ? history : EMPTY;
    const known = this.metByCluster.get(cluster, seen);
    return known === NONE ? this.metByCluster.add(cluster, seen, this.evaluateCluster(nodes, seen)) : known;
  }

  private evaluateCluster(ids: Int32Array, history: number): number {
    const { transitions } = this;
    const nodes = transitions.start.map((_, slot) => transitions.node(intAt(ids, slot)));
    const context = this.contextOf(history);
    return this.those(({ acrossNodes }) => acrossNodes?.some(({ check }) => check(nodes, context)));
  }

  /** Numbers what the checks across nodes see of a node. */
  private projectionOf(id: number): number {
    if (this.projectionByNode.get(id) === 0) this.projectionByNode.set(id, this.project(id) + 1);
    return this.projectionByNode.get(id) - 1;
  }

  private project(id: number): number {
    if (!this.views) return id + 1;
    const seen = this.views.map((view) => seenThrough(view, this.transitions.node(id)));
    return seen.every((fields) => fields === null) ? UNSEEN : this.projections.intern(JSON.stringify(seen)) + 1;
  }

  private those(isMet: (clause: Clause, bit: number) => boolean | undefined): number {
    return this.clauses.reduce((met, clause, index) => (isMet(clause, 1 << index) ? met | (1 << index) : met), 0);
  }

  /** Contexts are large, so only recent ones are kept, and the others are made again from their prefixes. */
  private contextOf(history: number): Context {
    const { params, question, messages } = this.transitions;
    const missing: number[] = [];
    let prefix = history;
    for (; prefix !== EMPTY && !this.contexts.has(prefix); prefix = this.histories.prefixes.get(prefix)) {
      missing.push(prefix);
    }
    let context = this.contexts.get(prefix) ?? { params, facts: question.start.audit.facts };
    if (this.contexts.size > KEPT_CONTEXTS) this.contexts.clear();
    for (const longer of missing.reverse()) {
      context = { params, facts: withMessage(context.facts, messages.get(this.histories.lastItems.get(longer))) };
      this.contexts.set(longer, context);
    }
    return context;
  }
}
