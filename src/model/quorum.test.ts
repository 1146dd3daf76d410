import fc from "fast-check";
import { expect, test } from "vitest";
import { difference, idsOf, intersection, isSubset, MAX_NODE_ID, setOf, sizeOf, union } from "./nodeSet";
import { hasQuorum, isElectionQuorum, isPublishQuorum, QUORUMS, quorumSize } from "./quorum";

const ids = fc.array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: MAX_NODE_ID })));
const few = fc.subarray([1, 2, 3, 4]);
const sorted = (list) => [...new Set(list)].sort((a, b) => a - b);
const common = (a, b) => sorted(a.filter((id) => b.includes(id)));
const isMajority = (configuration, votes) => common(configuration, votes).length > sorted(configuration).length / 2;
const check = (property) => fc.assert(property, { seed: 1, numRuns: 1000 });

test("node sets behave as sorted lists do", () => {
  check(
    fc.property(ids, ids, (a, b) => {
      const [x, y] = [setOf(a), setOf(b)];
      expect(sizeOf(x)).toBe(sorted(a).length);
      expect(idsOf(union(x, y))).toEqual(sorted([...a, ...b]));
      expect(idsOf(intersection(x, y))).toEqual(common(a, b));
      expect(idsOf(difference(x, y))).toEqual(sorted(a.filter((id) => !b.includes(id))));
      expect(isSubset(x, y)).toBe(a.every((id) => b.includes(id)));
    }),
  );
});

test("a quorum is more than half of the configuration", () => {
  check(
    fc.property(ids, ids, (configuration, votes) => {
      const expected = isMajority(configuration, votes);
      expect(hasQuorum(setOf(configuration), setOf(votes))).toBe(expected);
      expect(common(configuration, votes).length >= quorumSize(setOf(configuration))).toBe(expected);
    }),
  );
});

test("winning and committing ask for the quorums whose rules are on", () => {
  const rules = fc.subarray([
    "quorum.strictMajority",
    "electionQuorum.committed",
    "electionQuorum.accepted",
    "publishQuorum.committed",
    "publishQuorum.published",
  ]);
  const strategies = fc.constantFrom("default", { needsVoteOf: 2 }, { notExactlyVotes: 3 });
  check(
    fc.property(few, few, few, few, rules, strategies, (committed, accepted, published, votes, off, strategy) => {
      const isHalf = (set) => set.length > 0 && common(set, votes).length === set.length / 2;
      const passes = (rule, set) =>
        off.includes(rule) || isMajority(set, votes) || (off.includes("quorum.strictMajority") && isHalf(set));
      const params = { strategy, rules: QUORUMS, rulesOff: new Set(off) };
      const state = { lastCommittedConfiguration: setOf(committed), lastAcceptedConfiguration: setOf(accepted) };
      const node = { lastAcceptedState: state, lastPublishedConfiguration: setOf(published) };
      const suitsStrategy = strategy === "default" || (strategy.needsVoteOf ? votes.includes(2) : votes.length !== 3);
      expect(isElectionQuorum(params, state, setOf(votes))).toBe(
        passes("electionQuorum.committed", committed) && passes("electionQuorum.accepted", accepted) && suitsStrategy,
      );
      expect(isPublishQuorum(params, node, setOf(votes))).toBe(
        passes("publishQuorum.committed", committed) && passes("publishQuorum.published", published),
      );
    }),
  );
});
