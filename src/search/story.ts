import { afterEffect, type Cluster, nodeOf } from "../model/cluster";
import { handle } from "../model/handlers";
import { keyOf, sameMessage } from "../model/messages";
import type { Params } from "../model/params";
import { type ModelStep, stepOf } from "../model/steps";
import type { Event } from "./event";
import { at } from "./tables/intList";

/** Where a step belongs: a term, its candidate or leader, a version (none for the election), and a stage. */
type Place = readonly [term: number, leader: number, version: number, stage: number];

const ELECTION = Number.MIN_SAFE_INTEGER;
const STAGES = { clientValue: 0, publish: 1, respond: 2, commit: 3 } as const;

/** Null for a step that belongs wherever its node's next step does. */
function placeOf({ node, input }: Event): Place | null {
  switch (input.kind) {
    case "startJoin":
      return [input.term, input.candidate, ELECTION, 0];
    case "join":
      return [input.message.term, node, ELECTION, 1];
    case "clientValue":
      return [input.state.term, node, input.state.version, STAGES.clientValue];
    case "publish":
    case "respond":
    case "commit": {
      const { term, version } = keyOf(input.message);
      return [term, input.kind === "respond" ? node : input.message.from, version, STAGES[input.kind]];
    }
    default:
      return null;
  }
}

function placesOf(events: readonly Event[]): Place[] {
  return events.map((event, index) => {
    const isFirstOfNode = events.findIndex(({ node }) => node === event.node) === index;
    if (event.input.kind === "bootstrap" && isFirstOfNode) return [-1, event.node, 0, 0];
    const own = placeOf(event);
    const next = events.slice(index).find((later) => later.node === event.node && placeOf(later));
    const [term, leader, version] = (next && placeOf(next)) ?? [Number.MAX_SAFE_INTEGER, 0, 0];
    return own ?? [term, leader, version, -1];
  });
}

function canHandle({ sent }: Cluster, { input }: Event): boolean {
  return !("message" in input) || sent.log.findLastIndex((message) => sameMessage(message, input.message)) >= 0;
}

/**
 * Writes a run as steps, with each election's together, then each publication's. Every node keeps its own order and no
 * message is handled before it is sent, so the run ends in the same cluster.
 */
export function storyOf(params: Params, start: Cluster, events: readonly Event[]): ModelStep[] {
  const places = placesOf(events);
  const byPlace = (a: number, b: number): number => {
    const differing = at(places, a).findIndex((part, column) => part !== at(places, b)[column]);
    if (differing < 0) return Number(isOwn(b)) - Number(isOwn(a)) || at(events, a).node - at(events, b).node;
    return at(at(places, a), differing) - at(at(places, b), differing);
  };
  const isOwn = (index: number): boolean => at(events, index).node === at(places, index)[1];
  const waiting = new Set(events.keys());
  const steps: ModelStep[] = [];
  let cluster = start;
  while (waiting.size > 0) {
    const firstOfNode = new Map([...waiting].reverse().map((index) => [at(events, index).node, index]));
    const ready = [...firstOfNode.values()].filter((index) => canHandle(cluster, at(events, index)));
    const index = at(ready.sort(byPlace), 0);
    const { node, input } = at(events, index);
    const effect = handle(params, nodeOf(cluster, node), input);
    if (typeof effect === "string") throw new Error(`A step that the search took is refused by ${effect}`);
    waiting.delete(index);
    steps.push(stepOf(cluster, node, input));
    cluster = afterEffect(cluster, effect);
  }
  return steps;
}
