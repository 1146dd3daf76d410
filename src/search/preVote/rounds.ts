import { knownLeader, modeOf } from "../../engine/modes";
import { holdBack } from "../../engine/network";
import { collectorOf, type RoundRecord, roundOf } from "../../engine/preVoting/collector";
import { has, idsOf, type NodeId } from "../../model/nodeSet";
import { sendersOf } from "../../model/preVote";
import { PRE_VOTE_THEOREMS, type PreVoteTheoremId } from "../../properties/preVoteTheorems";
import type { Question } from "../question";
import { after, type LayerStep, type Position } from "./position";

function* subsetsOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of subsetsOf(items.slice(index + 1), size - 1)) yield [item, ...rest];
}

/** The steps of one requester's latest round, during which nodes change only in health and by losing their leader. */
export class Round {
  private readonly nodes: readonly NodeId[];

  constructor(
    private readonly question: Question,
    private readonly theorems: readonly PreVoteTheoremId[],
    private readonly requester: NodeId,
  ) {
    // The requester comes first, since a run reads best that way.
    this.nodes = [...new Set([requester, ...idsOf(question.params.nodes)])];
  }

  recordAt({ collectors }: Position): RoundRecord {
    return roundOf(collectorOf(collectors, this.requester)) as RoundRecord;
  }

  breaksTheorem({ counting }: Position): boolean {
    return counting !== undefined && this.theorems.some((id) => PRE_VOTE_THEOREMS[id](counting) !== null);
  }

  /** Every single step. */
  *steps(from: Position): Generator<Position> {
    yield this.after(from, { kind: "closeRound", node: this.requester });
    for (const node of this.nodes) {
      for (const step of this.changesAt(from, node)) yield this.after(from, step);
      if (this.reaches(this.requester, node)) yield this.asked(from, node);
      for (const step of this.arrivalsFrom(from, node)) yield this.after(from, step);
    }
  }

  /**
   * Partial-order reduction. A node's changes wait until it is asked, and the request until its answer arrives, since
   * nothing else sees them. The one exception is `no_disruption`, which reads the health of nodes that did not answer.
   */
  *macroSteps(from: Position, limit: number): Generator<Position> {
    if (!this.recordAt(from).round.isClosed) yield this.after(from, { kind: "closeRound", node: this.requester });
    for (const node of this.nodes) {
      for (const step of this.arrivalsFrom(from, node)) yield* this.heard(from, from, step, limit);
      if (!this.reaches(this.requester, node)) continue;
      const prepared = this.changesAt(from, node).reduce(
        (positions, step) => positions.concat(positions.map((it) => this.after(it, step))),
        [from],
      );
      for (const position of prepared) {
        const asked = this.asked(position, node);
        if (this.recordAt(asked).answers === this.recordAt(from).answers) continue;
        for (const step of this.arrivalsFrom(asked, node).slice(-1)) yield* this.heard(from, asked, step, limit);
      }
    }
  }

  private *heard(from: Position, asked: Position, arrival: LayerStep, limit: number): Generator<Position> {
    const heard = this.after(asked, arrival);
    const termSeen = ({ collectors }: Position): number => collectorOf(collectors, this.requester).maxTermSeen;
    const isIgnored = this.recordAt(heard).round === this.recordAt(from).round && termSeen(heard) === termSeen(from);
    if (!isIgnored || this.breaksTheorem(heard)) yield heard;
    if (heard.counting?.electionTerm == null || !this.theorems.includes("no_disruption")) return;
    const senders = sendersOf(heard.counting.round);
    const silent = this.nodes.filter(
      (id) => this.isRunning(id) && !has(senders, id) && collectorOf(asked.collectors, id).healthy,
    );
    const withUnhealthy = (nodes: readonly NodeId[]): Position =>
      this.after(
        nodes.reduce((position, node) => this.after(position, { kind: "setHealth", node, healthy: false }), asked),
        arrival,
      );
    // One more unhealthy node never mends the theorem, so if it holds with all of them, it holds with any.
    if (silent.length === 0 || !this.breaksTheorem(withUnhealthy(silent))) return;
    for (let size = 1; size <= silent.length && heard.index + size < limit; size++) {
      for (const nodes of subsetsOf(silent, size)) {
        const end = withUnhealthy(nodes);
        if (!this.breaksTheorem(end)) continue;
        yield end;
        return;
      }
    }
  }

  private changesAt({ collectors, modes }: Position, node: NodeId): LayerStep[] {
    if (!this.isRunning(node)) return [];
    const health = { kind: "setHealth", node, healthy: !collectorOf(collectors, node).healthy } as const;
    return knownLeader(modeOf(modes, node)) === null ? [health] : [health, { kind: "becomeCandidate", node }];
  }

  private asked(from: Position, node: NodeId): Position {
    return this.after(from, { kind: "preVoteRequest", node, from: this.requester });
  }

  private arrivalsFrom(position: Position, from: NodeId): LayerStep[] {
    if (!this.reaches(from, this.requester)) return [];
    const arrival = { kind: "preVoteResponse", node: this.requester, from } as const;
    const answers = this.recordAt(position).answers.filter(({ sender }) => sender === from);
    return answers.map((_, earlier) => (earlier === 0 ? arrival : { ...arrival, nth: earlier + 1 }));
  }

  private isRunning(node: NodeId): boolean {
    return !has(this.question.start.network.stopped, node);
  }

  private reaches(from: NodeId, to: NodeId): boolean {
    return holdBack(this.question.start.network, from, to) === null;
  }

  private after(position: Position, step: LayerStep): Position {
    return after(this.question.params, position, step);
  }
}
