import { knownLeader, modeOf } from "../../engine/modes";
import { collectorOf } from "../../engine/preVoting/collector";
import { isBootstrapped } from "../../model/coordinationState";
import { modelRulesChanged, modelRulesEdited } from "../../model/missingRule";
import { has, type NodeId } from "../../model/nodeSet";
import type { PreVoteTheoremId } from "../../properties/preVoteTheorems";
import type { Step } from "../../scenario/scenario";
import type { Bounds } from "../bounds";
import type { Question } from "../question";
import { at } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { Elections, type Prelude } from "./elections";
import { collectorOutline, diskOutline, joined, nodeOutline, roundOutline } from "./outlines";
import { after, type Position, stepsTo } from "./position";
import { Round } from "./rounds";
import { classesOf, type Outline, StateKeys } from "./symmetry";

const STATE_BYTES = 1000;
/** A new round is opened, a node is asked, and its answer arrives. */
const SHORTEST_ROUND = 3;

/**
 * Breadth-first search over the model's steps, and from each cluster that a round can tell from the earlier ones, over
 * the steps of a round. Invariant: once it is done, no run within the bounds is shorter than `run`.
 */
export class PreVoteSearch {
  states = 0;
  depth = 0;
  /** The shortest so far that breaks a theorem. */
  run: readonly Step[] | null = null;
  private readonly elections: Elections;
  private readonly keys: StateKeys;
  /** A round sees only what the nodes keep on disk, unless the model's rules differ from the real ones. */
  private readonly seesDiskOnly: boolean;
  private readonly isOrdered: boolean;
  /** By state of a new round: the fewest steps to it. */
  private readonly distances = new Map<string, number>();

  constructor(
    private readonly question: Question,
    private readonly theorems: readonly PreVoteTheoremId[],
    bounds: Bounds,
    private readonly memory: Memory,
    private readonly reduces: boolean,
  ) {
    const { params, start } = question;
    this.seesDiskOnly = reduces && modelRulesChanged(params).length === 0;
    this.isOrdered = !reduces || modelRulesEdited(params).length > 0;
    this.elections = new Elections(question, bounds, this.seesDiskOnly);
    this.keys = new StateKeys(params.nodes, reduces ? classesOf(question, bounds) : [...start.cluster.nodes.keys()]);
  }

  private get limit(): number {
    return this.run?.length ?? Number.POSITIVE_INFINITY;
  }

  /** Yields after each state. */
  *explore(): Generator<void> {
    const first = this.elections.first();
    yield* this.continueRounds(first);
    const seen = new Set([this.keyOf(first)]);
    const views = new Set<string>();
    for (let level = [first]; level.length > 0; ) {
      const nextLevel: Prelude[] = [];
      for (const prelude of level) {
        if (prelude.index + SHORTEST_ROUND >= this.limit) return;
        this.count(prelude);
        const view = this.keys.keyOf(this.viewsAt(prelude));
        if (!views.has(view)) yield* this.openRounds(prelude);
        views.add(view);
        for (const next of this.elections.successors(prelude)) {
          const known = seen.size;
          if (seen.add(this.keyOf(next)).size === known) continue;
          this.memory.charge(STATE_BYTES);
          nextLevel.push(next);
        }
        yield;
      }
      level = nextLevel;
    }
  }

  private keyOf({ term, outlines, cluster }: Prelude): string {
    const messages = this.question.settings.maxMessages === undefined ? 0 : cluster.sent.log.size;
    return `${term} ${messages} ${this.keys.keyOf(outlines)}`;
  }

  private count({ index }: Position): void {
    this.states++;
    this.depth = Math.max(this.depth, index);
  }

  private viewsAt(position: Position): Outline[] {
    const outlineOf = this.seesDiskOnly ? diskOutline : nodeOutline;
    return position.cluster.nodes.map((node) => joined(outlineOf(node), collectorOutline(position, node.localNode)));
  }

  private isRunning(id: NodeId): boolean {
    return !has(this.question.start.network.stopped, id);
  }

  private *continueRounds(first: Prelude): Generator<void> {
    for (const { localNode: id } of first.cluster.nodes) {
      // Each has a table of its own, since a key leaves out the state with which its round began.
      if (this.isRunning(id) && collectorOf(first.collectors, id).latestRound > 0)
        yield* this.poll(first, id, new Map());
    }
  }

  /** As in OpenSearch, only a bootstrapped node that knows no leader opens one. */
  private *openRounds(prelude: Prelude): Generator<void> {
    const { params } = this.question;
    for (const [slot, requester] of prelude.cluster.nodes.entries()) {
      const node = requester.localNode;
      if (!this.isRunning(node)) continue;
      for (const ready of isBootstrapped(requester) ? [prelude] : this.elections.bootstrapped(prelude, requester)) {
        if (!isBootstrapped(at(ready.cluster.nodes, slot))) continue;
        const hasLeader = knownLeader(modeOf(ready.modes, node)) !== null;
        const candidate = hasLeader ? after(params, ready, { kind: "becomeCandidate", node }) : ready;
        yield* this.poll(after(params, candidate, { kind: "openRound", node }), node, this.distances);
      }
    }
  }

  /** Dijkstra's algorithm, since a macro step is several steps long. */
  private *poll(opened: Position, requester: NodeId, distances: Map<string, number>): Generator<void> {
    const round = new Round(this.question, this.theorems, requester);
    const outlineOf = this.seesDiskOnly ? diskOutline : nodeOutline;
    const { nodes } = opened.cluster;
    const fixed = nodes.map(outlineOf);
    const queue: [Position, string][][] = [];
    const offer = (position: Position): void => {
      if (position.index >= this.limit) return;
      if (round.breaksTheorem(position)) {
        this.run = stepsTo(position);
        return;
      }
      const record = round.recordAt(position);
      const key = this.keys.keyOf(
        nodes.map(({ localNode: id }, slot) =>
          joined(at(fixed, slot), collectorOutline(position, id), roundOutline(record, id, this.isOrdered)),
        ),
      );
      if ((distances.get(key) ?? Number.POSITIVE_INFINITY) <= position.index) return;
      this.memory.charge(STATE_BYTES);
      distances.set(key, position.index);
      queue[position.index] ??= [];
      queue[position.index]?.push([position, key]);
    };
    offer(opened);
    for (let length = opened.index; length < queue.length; length++) {
      for (const [position, key] of queue[length] ?? []) {
        if (length + 1 >= this.limit) return;
        if (distances.get(key) !== length) continue;
        this.count(position);
        for (const next of this.reduces ? round.macroSteps(position, this.limit) : round.steps(position)) offer(next);
        yield;
      }
    }
  }
}
