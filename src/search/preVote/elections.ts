import { modesAfterModel } from "../../engine/modes";
import { collectorsAfterModel } from "../../engine/preVoting/reducer";
import { handleWithin } from "../../model/attempt";
import { afterEffect, highestTerm } from "../../model/cluster";
import type { CoordinationState } from "../../model/coordinationState";
import { passes } from "../../model/handle";
import { type Input, inputFor } from "../../model/input";
import { addresseeOf, type Message, termOf } from "../../model/messages";
import { idsOf, type NodeId } from "../../model/nodeSet";
import { stepOf } from "../../model/stepOf";
import { type Action, bootstrapsWithin, inputAt, ownActions, RESTARTS } from "../actions";
import type { Bounds } from "../bounds";
import { isBlockedByFault } from "../faults";
import type { Question } from "../question";
import { collectorOutline, joined, messageOutline, nodeOutline } from "./outlines";
import type { Position } from "./position";
import type { Outline } from "./symmetry";

/** A position before the round. Elections come one after another, so only the latest term's messages still arrive. */
export interface Prelude extends Position {
  readonly term: number;
  readonly messages: readonly Message[];
  readonly outlines: readonly Outline[];
}

/** The model's steps that come before a round: they make leaders, followers, fresher nodes and changes of voters. */
export class Elections {
  private readonly bootstraps: readonly Action[];
  private readonly ownActions: (node: CoordinationState) => Action[];

  /** `isReduced` needs the real rules. Under them a bootstrap can wait until its node counts votes or opens a round. */
  constructor(
    private readonly question: Question,
    private readonly bounds: Bounds,
    private readonly isReduced: boolean,
  ) {
    const { params } = question;
    this.bootstraps = bootstrapsWithin(params, bounds);
    this.ownActions = ownActions(params, bounds);
  }

  first(): Prelude {
    const { cluster, modes, collectors } = this.question.start;
    const term = highestTerm(cluster);
    const messages = [...cluster.sent.log.toArray().filter((it) => this.isKept(it, term) && !this.isOvertaken(it))];
    const position = { index: 0, cluster, modes, collectors, path: null };
    return { ...position, term, messages, outlines: cluster.nodes.map((it) => outlineOf(position, messages, it)) };
  }

  *successors(from: Prelude): Generator<Prelude> {
    const candidates = new Set(from.messages.flatMap((it) => (it.kind === "join" ? it.to : [])));
    for (const node of from.cluster.nodes) {
      for (const action of this.actionsAt(from, node, candidates)) {
        const next = this.take(from, node, inputAt(node, action));
        if (next) yield next;
      }
    }
  }

  bootstrapped(from: Prelude, node: CoordinationState): Prelude[] {
    return this.bootstraps.flatMap((action) => this.take(from, node, inputAt(node, action)) ?? []);
  }

  private actionsAt({ term, messages }: Prelude, node: CoordinationState, candidates: ReadonlySet<NodeId>): Action[] {
    const { bounds, question } = this;
    const id = node.localNode;
    const votes = (ids: Iterable<NodeId>, term: number): Action[] =>
      term > bounds.maxTerm ? [] : Array.from(ids, (candidate) => ({ kind: "startJoin", candidate, term }));
    const arriving = messages.filter(
      (it) => (it.kind === "join" || it.kind === "publishRequest") && (addresseeOf(it) ?? id) === id,
    );
    const mayPublish = candidates.has(id) && (node.electionWon || !this.isReduced);
    return [
      ...(candidates.has(id) || !this.isReduced ? this.bootstraps : []),
      ...votes(candidates, term),
      ...votes(new Set([id, ...idsOf(question.params.nodes)]), term + 1),
      ...arriving.map(inputFor),
      ...(mayPublish ? this.ownActions(node).filter(({ kind }) => kind === "clientValue") : []),
      ...(bounds.restarts ? RESTARTS : []),
    ];
  }

  private take(from: Prelude, node: CoordinationState, input: Input): Prelude | null {
    const { params, period, start } = this.question;
    const id = node.localNode;
    if (isBlockedByFault(start, id, input)) return null;
    const effect = handleWithin(params, period, node, input);
    if (typeof effect === "string") return null;
    const cluster = afterEffect(from.cluster, effect);
    const sent = cluster.sent === from.cluster.sent ? null : effect.sent;
    if (sent && cluster.sent.log.size > (this.bounds.maxMessages ?? Number.POSITIVE_INFINITY)) return null;
    const accepted = { type: "accepted", input, node: effect.node, sent: effect.sent } as const;
    const modes = modesAfterModel(from.modes, node, accepted);
    const collectors = collectorsAfterModel(from, accepted, modes);
    const path = { step: stepOf(from.cluster, id, input), earlier: from.path };
    const position = { index: from.index + 1, cluster, modes, collectors, path };
    const term = input.kind === "startJoin" ? input.term : from.term;
    const messages = (sent ? [...from.messages, sent] : from.messages).filter((it) => this.isKept(it, term));
    const outlines = cluster.nodes.map(
      (it, slot) =>
        (it !== effect.node && term === from.term && from.outlines[slot]) || outlineOf(position, messages, it),
    );
    return { index: position.index, cluster, modes, collectors, path, term, messages, outlines };
  }

  /** Those that are never delivered still tell positions apart, if their number is bounded. */
  private isKept(message: Message, term: number): boolean {
    const arrives = message.kind === "join" || message.kind === "publishRequest";
    return termOf(message) >= term && (arrives || this.bounds.maxMessages !== undefined);
  }

  /** A long run has many publications that no node will accept again. */
  private isOvertaken(message: Message): boolean {
    if (!this.isReduced || this.bounds.restarts || message.kind !== "publishRequest") return false;
    const { params, start } = this.question;
    const input = inputFor(message);
    return start.cluster.nodes.every(
      (node) => isBlockedByFault(start, node.localNode, input) || !passes(params, "publish.newerVersion", node, input),
    );
  }
}

function outlineOf(position: Position, messages: readonly Message[], node: CoordinationState): Outline {
  const own = messages.filter(({ from }) => from === node.localNode).map(messageOutline);
  own.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
  return joined(nodeOutline(node), collectorOutline(position, node.localNode), ...own);
}
