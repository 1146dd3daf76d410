import { faultBlocking } from "../../analysis/blockingFault";
import { restart } from "../../analysis/nodeShortcuts";
import { pendingMessagesOf } from "../../analysis/pendingMessages";
import { freshValue } from "../../analysis/values";
import type { Frame } from "../../engine/frame";
import { type Cluster, highestTerm } from "../../model/cluster";
import type { Input } from "../../model/input";
import { addresseeOf } from "../../model/messages";
import { has, idsOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { joinsOfTerm } from "../../model/sent";
import { stepOf } from "../../model/stepOf";
import { inputOf, type ModelStep, nextState } from "../../model/steps";
import { isModelStep } from "../../scenario/scenario";
import { termAfter, versionAfter } from "../nextNumbers";
import { type Exploration, explore, MOST_STATES, type Slices } from "./explore";
import { type Move, StateGraph, sentSince } from "./graph";
import { delivery, vote } from "./periodMoves";

/** What nodes may do of their own accord. Messages are always delivered, and blank nodes bootstrapped. */
export const INITIATIVES = ["elections", "writes", "restarts"] as const;

export type Initiative = (typeof INITIATIVES)[number];

export interface Outlook {
  readonly depth: number;
  readonly initiatives: readonly Initiative[];
}

/** The steps on offer from a frame on. Its stopped nodes stay stopped, and its cut links cut. */
export function movesAhead(
  params: Params,
  start: Frame,
  initiatives: readonly Initiative[],
): (cluster: Cluster) => Move[] {
  const ids = idsOf(params.nodes);
  const moveOf = (cluster: Cluster, step: ModelStep): Move[] => {
    const input: Input | null = inputOf(cluster, step);
    return input ? [{ node: step.node, input }] : [];
  };
  const inFlight = pendingMessagesOf(params, start).recent.flatMap(
    ({ envelope: { delivery: step }, deliverability }) =>
      deliverability !== "dead" && isModelStep(step) ? moveOf(start.cluster, step) : [],
  );
  const term = highestTerm(start.cluster);
  const nextTerm = termAfter(params, term);
  const value = freshValue(start);
  const own: Record<Initiative, (cluster: Cluster) => Move[]> = {
    // A candidate votes first, for itself. Without that, every node could vote for every other at once.
    elections: ({ sent }) => [
      ...ids.map((id) => vote(id, id, nextTerm)),
      ...[term, nextTerm]
        .flatMap((open) => joinsOfTerm(sent, open))
        .flatMap((join) => (join.from === join.to ? ids.map((id) => vote(id, join.to, join.term)) : [])),
    ],
    writes: ({ nodes }) =>
      nodes.map((node) => {
        const next = nextState(node);
        const version = versionAfter(params, next.version - 1);
        // Rival leaders write different values.
        const state = { ...next, version, value: `${value}${node.localNode}` };
        return { node: node.localNode, input: { kind: "clientValue", state } };
      }),
    restarts: (cluster) => ids.flatMap((id) => moveOf(cluster, restart(params, id))),
  };
  const bootstraps = ids.flatMap((node) =>
    params.initConfs.map((voters): ModelStep => ({ kind: "bootstrap", node, configuration: idsOf(voters) })),
  );
  return (cluster) =>
    [
      ...inFlight,
      ...sentSince(start.cluster, cluster).flatMap((message) =>
        ids.filter((id) => (addresseeOf(message) ?? id) === id).map((id) => delivery(id, message)),
      ),
      ...bootstraps.flatMap((step) => moveOf(cluster, step)),
      ...initiatives.flatMap((initiative) => own[initiative](cluster)),
    ].filter(
      ({ node, input }) => !has(start.network.stopped, node) && !faultBlocking(start, stepOf(cluster, node, input)),
    );
}

/** The states within a few steps of a frame. */
export function* exploreAhead(
  params: Params,
  start: Frame,
  { depth, initiatives }: Outlook,
  mostStates = MOST_STATES,
): Slices<Exploration> {
  const graph = new StateGraph({ params, start, movesAt: movesAhead(params, start, initiatives), isGoal: () => false });
  const cut = yield* explore(graph, { depth, states: mostStates });
  return { graph, cut, run: [{ state: graph.root, index: start.index }], isRunCut: false };
}
