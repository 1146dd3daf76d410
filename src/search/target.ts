import type { CoordinationState } from "../model/coordinationState";
import type { Message, MessageKind } from "../model/messages";
import { type Facts, withMessage } from "../properties/facts";
import { type Clause, clausesOf, isAnswered } from "./clauses";
import type { Machine } from "./machine";
import { IntList, intAt, NONE } from "./tables/intList";
import { PairMemo } from "./tables/pairMemo";
import { EMPTY, Sequences } from "./tables/sequences";

const KEPT_FACTS = 10_000;

/**
 * What a search looks for, with its verdicts memoised. A reading is the sequence of new messages that the clauses read;
 * a set of clauses is a bit mask.
 */
export class Target {
  readonly looksAtNodes: boolean;
  /** Whether `metAt` depends on the reading. */
  readonly readsAtNodes: boolean;
  private readonly clauses: readonly Clause[];
  /** The clauses that a node can meet. */
  private readonly ofNodes: number;
  /** By the clauses met: the verdict of the messages alone, and of the whole cluster. */
  private readonly messageVerdicts: (boolean | undefined)[] = [];
  private readonly verdicts: (boolean | undefined)[] = [];
  private readonly kinds: ReadonlySet<MessageKind>;
  private readonly readings: Sequences;
  private readonly metByReading: IntList;
  private readonly metByNode: PairMemo;
  private readonly facts = new Map<number, Facts>();

  constructor(private readonly machine: Machine) {
    const { params, question, memory } = machine;
    this.clauses = clausesOf(params, question.settings);
    this.ofNodes = this.those(({ atNodes }) => atNodes !== undefined);
    this.kinds = new Set(this.clauses.flatMap(({ reads }) => reads));
    this.looksAtNodes = this.ofNodes !== 0;
    this.readsAtNodes = this.clauses.some(({ readsAtNodes }) => readsAtNodes);
    this.readings = new Sequences(memory);
    this.metByNode = new PairMemo(memory);
    this.metByReading = new IntList(memory);
    this.metByReading.push(this.those(({ inMessages }) => inMessages?.(this.factsOf(EMPTY), null)));
  }

  /** The reading after one more message is sent. */
  read(before: number, id: number): number {
    const message = this.machine.messages.get(id);
    if (!this.kinds.has(message.kind)) return before;
    const reading = this.readings.append(before, id);
    if (reading === this.metByReading.length) this.judge(reading, message, this.metByReading.get(before));
    return reading;
  }

  private judge(reading: number, news: Message, metBefore: number): void {
    const facts = this.factsOf(reading);
    this.metByReading.push(this.those(({ inMessages }, bit) => inMessages?.(facts, metBefore & bit ? null : news)));
  }

  isMetByMessages(reading: number): boolean {
    const met = this.metByReading.get(reading);
    this.messageVerdicts[met] ??= isAnswered(this.machine.question.settings, met, this.ofNodes);
    return this.messageVerdicts[met];
  }

  /** The clauses that one node meets alone. */
  metAt(node: number, reading: number): number {
    const seen = this.readsAtNodes ? reading : EMPTY;
    const known = this.metByNode.get(node, seen);
    return known === NONE ? this.metByNode.add(node, seen, this.metAmong([this.machine.node(node)], seen)) : known;
  }

  /** `nodes` begins with each node's state. */
  isMet(nodes: Int32Array, reading: number): boolean {
    let met = this.metByReading.get(reading);
    if (!this.looksAtNodes) return this.verdictOn(met);
    const { machine } = this;
    const { length } = machine.start;
    let leaders = 0;
    for (let slot = 0; slot < length; slot++) {
      met |= this.metAt(intAt(nodes, slot), reading);
      if (machine.node(intAt(nodes, slot)).electionWon) leaders++;
    }
    if (leaders < 2) return this.verdictOn(met);
    const states = machine.start.map((_, slot) => machine.node(intAt(nodes, slot)));
    return this.verdictOn(met | this.metAmong(states, this.readsAtNodes ? reading : EMPTY));
  }

  private verdictOn(met: number): boolean {
    this.verdicts[met] ??= isAnswered(this.machine.question.settings, met, 0);
    return this.verdicts[met];
  }

  private metAmong(nodes: readonly CoordinationState[], reading: number): number {
    const facts = this.factsOf(reading);
    return this.those(({ atNodes }) => atNodes?.(nodes, facts));
  }

  private those(isMet: (clause: Clause, bit: number) => boolean | undefined): number {
    return this.clauses.reduce((met, clause, index) => (isMet(clause, 1 << index) ? met | (1 << index) : met), 0);
  }

  /** Facts are large, so only recent ones are kept, and the others are made again from their prefixes. */
  private factsOf(reading: number): Facts {
    const missing: number[] = [];
    let prefix = reading;
    for (; prefix !== EMPTY && !this.facts.has(prefix); prefix = this.readings.prefixes.get(prefix))
      missing.push(prefix);
    let facts = this.facts.get(prefix) ?? this.machine.question.start.audit.facts;
    if (this.facts.size > KEPT_FACTS) this.facts.clear();
    for (const longer of missing.reverse()) {
      facts = withMessage(facts, this.machine.messages.get(this.readings.lastItems.get(longer)));
      this.facts.set(longer, facts);
    }
    return facts;
  }
}
