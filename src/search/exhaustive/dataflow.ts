import { at, NONE } from "../tables/intList";
import type { Edge, LocalAutomaton } from "./localAutomaton";

/** A set of messages, as a bit for each number. */
export type MessageSet = bigint;

export const only = (message: number): MessageSet => (message === NONE ? 0n : 1n << BigInt(message));

const EVERY_MESSAGE: MessageSet = -1n;

/** A forward must-analysis. By state: the messages that the node has sent, whichever way it came there. */
export function surelySent({ starts, edges }: LocalAutomaton): MessageSet[] {
  const sets = edges.map((_, node) => (node < starts ? 0n : EVERY_MESSAGE));
  const pending = new Set(Array.from({ length: starts }, (_, node) => node));
  for (const node of pending) {
    pending.delete(node);
    const here = at(sets, node);
    for (const { next, sent } of at(edges, node)) {
      const known = at(sets, next);
      if (known === 0n) continue;
      sets[next] = known & (here | only(sent));
      if (sets[next] !== known) pending.add(next);
    }
  }
  return sets;
}

/** Liveness analysis. By state: the messages that `uses` gives for any step from there on. */
export function everUsed(edges: LocalAutomaton["edges"], uses: (edge: Edge) => MessageSet): MessageSet[] {
  const sets = edges.map((own) => own.reduce((set, edge) => set | uses(edge), 0n));
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    // States were numbered as they were reached, so most steps lead to a higher number.
    for (let node = edges.length - 1; node >= 0; node--) {
      const grown = at(edges, node).reduce((set, { next }) => set | at(sets, next), at(sets, node));
      isGrowing ||= grown !== sets[node];
      sets[node] = grown;
    }
  }
  return sets;
}
