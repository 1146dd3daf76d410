import { mix } from "../tables/hash";
import { at, intAt, NONE } from "../tables/intList";
import type { Edge, LocalAutomaton } from "./localAutomaton";

/** The steps that do something, when the states of each class are taken for one. */
export const effectiveEdges = (edges: readonly Edge[], own: number, classes: Int32Array): Edge[] =>
  edges.filter(({ next, sent }) => sent !== NONE || classes[next] !== own);

function sameSteps(a: readonly Edge[], b: readonly Edge[], classes: Int32Array): boolean {
  return (
    a.length === b.length &&
    a.every(({ action, next, sent }, index) => {
      const other = at(b, index);
      return action === other.action && sent === other.sent && classes[next] === classes[other.next];
    })
  );
}

function refined(edges: LocalAutomaton["edges"], classes: Int32Array): Int32Array {
  const firsts = new Map<number, { readonly node: number; readonly steps: readonly Edge[] }[]>();
  return classes.map((own, node) => {
    const steps = effectiveEdges(at(edges, node), own, classes);
    let hash = own;
    for (const { action, next, sent } of steps) hash = mix(mix(hash, action * 4099 + sent), intAt(classes, next));
    const alike = firsts.get(hash) ?? [];
    const first = alike.find((other) => classes[other.node] === own && sameSteps(other.steps, steps, classes));
    if (!first) firsts.set(hash, [...alike, { node, steps }]);
    return first?.node ?? node;
  });
}

/**
 * Minimisation by partition refinement (Moore's algorithm). Gives each state the first that is bisimilar to it: both
 * have one `observation`, and every action sends the same message from both and leads to states that are bisimilar.
 */
export function* bisimilarStates(
  edges: LocalAutomaton["edges"],
  observation: (node: number) => string,
): Generator<number, Int32Array> {
  const firsts = new Map<string, number>();
  let classes: Int32Array = Int32Array.from(edges, (_, node) => {
    const key = observation(node);
    if (!firsts.has(key)) firsts.set(key, node);
    return firsts.get(key) as number;
  });
  for (;;) {
    const finer = refined(edges, classes);
    if (finer.every((own, node) => own === classes[node])) return classes;
    classes = finer;
    yield 20 * edges.length;
  }
}
