import type { CoordinationState } from "../../model/coordinationState";
import { type Action, ownActions } from "../actions";
import type { Bounds } from "../bounds";
import type { Event } from "../event";
import { type Machine, NO_OUTCOME } from "../machine";
import { at, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";

/** A node's state after some silent steps: those that send nothing, and that no other node can tell were taken. */
export interface Stop {
  readonly node: number;
  readonly distance: number;
  /** The stops one step nearer, each with the action that leads here. */
  readonly ways: { readonly from: Stop; readonly action: number }[];
}

/** Silent steps up to a stop, then one more step. */
export interface Stride {
  readonly from: Stop;
  readonly action: number;
  readonly next: number;
  readonly sent: number;
}

/** All that one node can do from one state, given the messages that matter to it. */
export interface Reach {
  readonly id: number;
  readonly deliveries: readonly number[];
  /** Nearest first. */
  readonly stops: readonly Stop[];
  strides: readonly Stride[] | null;
}

const STOP_BYTES = 220;
const STRIDE_BYTES = 70;

/**
 * Messages are never withdrawn, so a silent step can always wait until just before its node next sends something. With
 * `postpones`, a stride is such a group of steps; without, every single step is one.
 */
export class Reaches {
  private readonly reaches: Reach[] = [];
  private readonly bare = new Map<number, Reach>();
  private readonly wider: PairMemo;
  private readonly acceptedActions = new Map<number, readonly number[]>();
  private readonly actionsOf: (node: CoordinationState) => readonly Action[];
  private readonly actionIds = new WeakMap<Action, number>();

  constructor(
    private readonly machine: Machine,
    bounds: Bounds,
    private readonly postpones: boolean,
  ) {
    this.wider = new PairMemo(machine.memory);
    this.actionsOf = ownActions(machine.params, bounds);
  }

  /** Takes in only messages that some stop accepts, so that clusters which differ in the others share a reach. */
  of(node: number, messages: readonly number[]): Reach {
    let reach = this.bare.get(node);
    if (!reach) {
      reach = this.explore(node, []);
      this.bare.set(node, reach);
    }
    let { id } = reach;
    for (let index = 0, unchanged = 0; unchanged < messages.length; index = (index + 1) % messages.length) {
      const message = at(messages, index);
      const known = this.wider.get(id, message);
      const wider = known === NONE ? this.wider.add(id, message, this.widen(at(this.reaches, id), message)) : known;
      unchanged = wider === id ? unchanged + 1 : 1;
      id = wider;
    }
    return at(this.reaches, id);
  }

  stridesOf(reach: Reach): readonly Stride[] {
    reach.strides ??= this.findStrides(reach);
    return reach.strides;
  }

  eventsTo(stop: Stop): Event[] {
    const [way] = stop.ways;
    return way ? [...this.eventsTo(way.from), this.machine.eventOf(way.from.node, way.action)] : [];
  }

  private widen({ id, stops, deliveries }: Reach, message: number): number {
    const { machine } = this;
    const delivery = machine.delivery(message);
    if (deliveries.includes(delivery) || stops.every(({ node }) => machine.outcome(node, delivery) === NO_OUTCOME)) {
      return id;
    }
    return this.explore(at(stops, 0).node, [...deliveries, delivery]).id;
  }

  /** What a node accepts whatever the search has sent: its own actions, and messages from before the start. */
  private alwaysAccepted(node: number): readonly number[] {
    const known = this.acceptedActions.get(node);
    if (known) return known;
    const { machine } = this;
    const accepted = [
      ...this.actionsOf(machine.node(node)).map((action) => this.actionId(action)),
      ...Array.from({ length: machine.oldMessages }, (_, message) => machine.delivery(message)),
    ].filter((action) => machine.outcome(node, action) !== NO_OUTCOME);
    machine.memory.charge(100 + 8 * accepted.length);
    this.acceptedActions.set(node, accepted);
    return accepted;
  }

  private actionId(action: Action): number {
    const id = this.actionIds.get(action) ?? this.machine.actionId(action);
    if (action.kind !== "clientValue") this.actionIds.set(action, id);
    return id;
  }

  private explore(node: number, deliveries: readonly number[]): Reach {
    const { machine } = this;
    const stops = new Map<number, Stop>([[node, { node, distance: 0, ways: [] }]]);
    for (const from of this.postpones ? stops.values() : []) {
      for (const action of this.alwaysAccepted(from.node).concat(deliveries)) {
        const outcome = machine.outcome(from.node, action);
        if (outcome === NO_OUTCOME || machine.sent.get(outcome) !== NONE) continue;
        const next = machine.next.get(outcome);
        const known = stops.get(next);
        if (known && known.distance <= from.distance) continue;
        machine.memory.charge(STOP_BYTES);
        if (known) known.ways.push({ from, action });
        else stops.set(next, { node: next, distance: from.distance + 1, ways: [{ from, action }] });
      }
    }
    machine.memory.charge(2 * STOP_BYTES);
    const reach = { id: this.reaches.length, deliveries, stops: [...stops.values()], strides: null };
    this.reaches.push(reach);
    return reach;
  }

  private findStrides({ stops, deliveries }: Reach): Stride[] {
    const { machine } = this;
    const strides: Stride[] = [];
    const seen = new Set<number>();
    for (const from of stops) {
      for (const action of this.alwaysAccepted(from.node).concat(deliveries)) {
        const outcome = machine.outcome(from.node, action);
        const [next, sent] = [machine.next.get(outcome), machine.sent.get(outcome)];
        if (outcome === NO_OUTCOME || (this.postpones && sent === NONE)) continue;
        const effect = next * 2 ** 26 + sent;
        if (seen.has(effect)) continue;
        seen.add(effect);
        if (this.couldWait(from, action, next, sent)) continue;
        machine.memory.charge(STRIDE_BYTES);
        strides.push({ from, action, next, sent });
      }
    }
    return strides;
  }

  /** Whether a silent step to the stop could as well come after the sending, and so belongs to a later stride. */
  private couldWait(stop: Stop, sending: number, next: number, sent: number): boolean {
    const { machine } = this;
    for (const { from, action } of stop.ways) {
      const early = machine.outcome(from.node, sending);
      if (machine.sent.get(early) !== sent) continue;
      const late = machine.outcome(machine.next.get(early), action);
      if (machine.next.get(late) === next && machine.sent.get(late) === NONE) return true;
    }
    return false;
  }
}
