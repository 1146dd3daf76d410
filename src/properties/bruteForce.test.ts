import fc from "fast-check";
import { expect, test } from "vitest";
import { keyId } from "../model/clusterState";
import { setOf } from "../model/nodeSet";
import { hasQuorum } from "../model/quorum";
import { descends, findNonAncestor, keySetOf, NO_LINEAGE, withParent } from "./lineage";
import { incompatibleBootstraps } from "./notions";

const KEYS = [0, 1, 2].flatMap((term) => [0, 1, 2].map((version) => ({ term, version })));
const key = fc.constantFrom(...KEYS);

function searchParents(edges, from) {
  const reached = new Set([from]);
  for (const current of reached) for (const [child, parent] of edges) if (child === current) reached.add(parent);
  return reached;
}

test("descent agrees with a search through parents, in any order, with several parents and cycles", () => {
  const property = fc.property(fc.array(fc.tuple(key, key), { maxLength: 14 }), (edges) => {
    const lineage = edges.reduce((known, [child, parent]) => withParent(known, child, parent), NO_LINEAGE);
    const mentioned = [...new Set(edges.flatMap(([child, parent]) => [parent, child]))];
    const all = mentioned.reduce((set, other) => set | keySetOf(lineage, other), 0n);
    for (const from of KEYS) {
      const reached = searchParents(edges, from);
      const found = KEYS.filter((other) => descends(lineage, from, other));
      expect(found.map(keyId)).toEqual([...reached].map(keyId).sort());
      const isOdd = ({ version }) => version % 2 === 1;
      const stranger = mentioned.find((other) => !reached.has(other) && isOdd(other));
      expect(findNonAncestor(lineage, from, all, isOdd)).toEqual(stranger ?? null);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("bootstrap configurations are incompatible exactly when two disjoint quorums exist", () => {
  const nodes = fc.subarray([1, 2, 3, 4, 5, 6]);
  const verdicts = [];
  const property = fc.property(fc.array(nodes, { maxLength: 3 }), nodes, (configurations, voters) => {
    const params = { initConfs: configurations.map(setOf), eligible: setOf(voters) };
    const isQuorum = (votes) => params.initConfs.some((set) => hasQuorum(set, votes & params.eligible));
    const splits = Array.from({ length: 64 }, (_, side) => isQuorum(side) && isQuorum(~side)).includes(true);
    verdicts.push(splits);
    expect(incompatibleBootstraps(params) !== null).toBe(splits);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(50);
});
