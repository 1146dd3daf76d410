import { describe, expect, test } from "vitest";
import { faultBlocking } from "../../analysis/blockingFault";
import { memoized } from "../../collections/maps";
import { advance, advanceAll } from "../../engine/advance";
import { knownLeader, modeOf } from "../../engine/modes";
import { collectorOf, roundOf } from "../../engine/preVoting/collector";
import { highestTerm, nodeOf } from "../../model/cluster";
import { isBootstrapped } from "../../model/coordinationState";
import { idsOf } from "../../model/nodeSet";
import { PRE_VOTE_RULE_IDS } from "../../model/ruleIds";
import { joinsOfTerm } from "../../model/sent";
import { deliveryOf } from "../../model/steps";
import { PRE_VOTE_THEOREM_IDS } from "../../properties/preVoteTheorems";
import { Random } from "../../random/random";
import { plainCluster } from "../../scenario/scenario";
import { questionOf } from "../question";
import { Memory } from "../tables/memory";
import { PreVoteSearch } from "./search";

const MAX_PLAIN_STATES = 600;
const NARROW = { maxTerm: 1, maxVersion: 1, values: ["a"], configurations: [], restarts: false };

function searched(cluster, steps, theorems, bounds, reduces = true) {
  const question = questionOf({ cluster, steps });
  const search = new PreVoteSearch(question, theorems, bounds, new Memory(1e9), reduces);
  for (const _ of search.explore());
  return { question, run: search.run, states: search.states };
}

function stepsBeforeRound({ params }, frame, { maxTerm, maxVersion }) {
  const { sent } = frame.cluster;
  const [ids, term] = [idsOf(params.nodes), highestTerm(frame.cluster)];
  const candidates = joinsOfTerm(sent, term).map(({ to }) => to);
  const arriving = [...sent.log].filter((it) => /join|Request/.test(it.kind) && (it.term ?? it.state.term) >= term);
  return ids.flatMap((node) => [
    { kind: "bootstrap", node, configuration: idsOf(params.initConfs[0]) },
    ...candidates.map((candidate) => ({ kind: "startJoin", node, candidate, term })),
    ...(term < maxTerm ? ids.map((candidate) => ({ kind: "startJoin", node, candidate, term: term + 1 })) : []),
    ...arriving.filter(({ to = node }) => to === node).map((message) => deliveryOf(sent, node, message)),
    ...(candidates.includes(node) && maxVersion > 0 ? [{ kind: "clientValue", node, state: { version: 1 } }] : []),
  ]);
}

function stepsOfRound({ params }, { collectors, network }, requester) {
  return idsOf(params.nodes).flatMap((node) => [
    { kind: "preVoteRequest", node, from: requester },
    ...[1, 2].map((nth) => ({ kind: "preVoteResponse", node: requester, from: node, nth })),
    { kind: "becomeCandidate", node },
    { kind: "closeRound", node: requester },
    ...(idsOf(network.stopped).includes(node)
      ? []
      : [{ kind: "setHealth", node, healthy: !collectorOf(collectors, node).healthy }]),
  ]);
}

/** Breadth-first over the debugger's frames, one step at a time, with no reduction. Gives the shortest length, or else how far it came. */
function plainSearch(question, theorems, bounds) {
  const { params, start } = question;
  const ids = idsOf(params.nodes);
  const written = memoized((it) => JSON.stringify(it));
  const inAnyOrder = (items) => [...items].map(written).sort().join();
  const keyOf = ([{ cluster, modes, collectors }, phase, requester]) => {
    const record = phase === "round" && roundOf(collectorOf(collectors, requester));
    const beside = ids.map((id) => [knownLeader(modeOf(modes, id)), { ...collectorOf(collectors, id), rounds: 0 }]);
    const about = inAnyOrder(record ? record.answers : cluster.sent.log);
    return (
      JSON.stringify([phase, requester, beside, record && { ...record, answers: 0 }]) +
      cluster.nodes.map(written) +
      about
    );
  };
  const movesAt = ([frame, phase, requester]) => {
    if (phase === "round") return stepsOfRound(question, frame, requester).map((step) => [step, phase, requester]);
    const openings = (phase === "opening" ? [requester] : ids)
      .filter((node) => isBootstrapped(nodeOf(frame.cluster, node)))
      .map((node) =>
        knownLeader(modeOf(frame.modes, node))
          ? [{ kind: "becomeCandidate", node }, "opening", node]
          : [{ kind: "openRound", node }, "round", node],
      );
    return [...openings, ...(phase ? [] : stepsBeforeRound(question, frame, bounds).map((step) => [step]))];
  };
  const underWay = ids.filter((id) => collectorOf(start.collectors, id).latestRound > 0);
  const seen = new Set();
  let level = [[start], ...underWay.map((id) => [start, "round", id])];
  for (let length = 1; level.length > 0; length++) {
    const next = [];
    for (const state of level) {
      for (const [step, ...rest] of movesAt(state)) {
        if (faultBlocking(state[0], step)) continue;
        const frame = advance(params, state[0], step);
        if (frame.layerViolations.some(({ property }) => theorems.includes(property))) return { length };
        if (frame.outcome.type === "refused") continue;
        if (seen.size < seen.add(keyOf([frame, ...rest])).size) next.push([frame, ...rest]);
      }
    }
    if (seen.size > MAX_PLAIN_STATES) return { noneUpTo: length };
    level = next;
  }
  return { isCovered: true };
}

const SENDERS = "round.preVotesReceived";
const OF_REQUESTS = ["healthy", "leader === null", "leader === requester", "requester === 2", "leader !== 1", "true"];
const OF_ANSWERS = [
  "round.isClosed",
  "!round.isClosed",
  "!round.electionStarted",
  "sender === round.localNode",
  "sender !== 2",
  `${SENDERS}.length >= 2`,
  `${SENDERS}.length === 1`,
  `${SENDERS}.some(vote => vote.sender === round.localNode)`,
  `${SENDERS}.every(vote => vote.response.currentTerm === response.currentTerm)`,
  "response.currentTerm === 0",
  "response.lastAcceptedTerm <= round.clusterState.term",
  "response.lastAcceptedVersion <= round.clusterState.version + 1",
];

function randomQuestion(seed) {
  const random = new Random(seed);
  const size = random.pick([1, 2, 2, 3, 3]);
  const ids = plainCluster(size).nodes.map(({ id }) => id);
  const node = () => random.pick(ids);
  const editOf = (rule) => {
    const atom = () => random.pick(rule.startsWith("preVote") ? OF_REQUESTS : OF_ANSWERS);
    return [rule, random.pick([atom(), `${atom()} || ${atom()}`, `${atom()} && ${atom()}`])];
  };
  const cluster = {
    ...plainCluster(size),
    nodes: ids.map((id) => ({ id, eligible: id < 3 || random.chance(0.8) })),
    rules: Object.fromEntries(random.shuffled(PRE_VOTE_RULE_IDS).slice(0, random.between(1, 2)).map(editOf)),
    rulesOff: random.subset([...PRE_VOTE_RULE_IDS, "quorum.strictMajority", "join.bootstrapped"], 0.08),
  };
  const elected = [
    { kind: "bootstrap", node: 1, configuration: ids },
    ...ids.map((node) => ({ kind: "startJoin", node, candidate: 1, term: 1 })),
    ...ids.map((from) => ({ kind: "join", node: 1, from, term: 1 })),
  ];
  const requester = node();
  const steps = [
    ...(random.chance(0.4) ? elected : []),
    ...(random.chance(0.3) ? [{ kind: "openRound", node: requester }] : []),
    ...random.subset(
      [
        { kind: "preVoteRequest", node: node(), from: requester },
        { kind: "setHealth", node: node(), healthy: false },
        { kind: "becomeFollower", node: node(), leader: node() },
        { kind: "stop", node: node() },
        { kind: "cut", senders: [node()], receivers: [node()], oneWay: true },
      ],
      0.25,
    ),
  ];
  // Three nodes with a whole election and a whole round are too many for the plain search.
  const isElected = steps[0] === elected[0];
  const mayElect = size === 1 || (size === 2 && random.chance(0.5));
  const bounds = { ...NARROW, maxTerm: Number(isElected || mayElect), maxVersion: Number(isElected || mayElect) };
  return { cluster, steps, bounds, theorems: random.shuffled(PRE_VOTE_THEOREM_IDS).slice(0, random.between(1, 4)) };
}

describe("against a plain search", () => {
  const seeds = Array.from({ length: Number(process.env.SEARCH_SEEDS ?? 40) }, (_, seed) => seed);
  const lengths = new Set();

  test.each(seeds)("random edits of the checks get the same verdict and length: seed %i", (seed) => {
    const { cluster, steps, bounds, theorems } = randomQuestion(seed);
    const { question, run } = searched(cluster, steps, theorems, bounds);
    const expected = plainSearch(question, theorems, bounds);
    const about = JSON.stringify({ cluster, steps, theorems });
    if (expected.noneUpTo) expect(run?.length ?? Number.POSITIVE_INFINITY, about).toBeGreaterThan(expected.noneUpTo);
    else {
      lengths.add(expected.length);
      expect(run?.length, about).toBe(expected.length);
      expect(searched(cluster, steps, theorems, bounds, false).run?.length, about).toBe(expected.length);
    }
    let frame = question.start;
    for (const step of run ?? []) {
      expect(faultBlocking(frame, step)).toBeNull();
      frame = advanceAll(question.params, frame, [step]);
      expect(frame.outcome.type).not.toBe("refused");
    }
  });

  test("those edits gave both verdicts, and many lengths", () => {
    expect(lengths).toContain(undefined);
    expect(lengths.size).toBeGreaterThan(4);
  });
});

test("configurations that differ only in ids of no node are told apart", () => {
  // Under the first no round has a quorum.
  const bootstrapConfigurations = [
    [1, 2, 3, 7, 8, 9],
    [1, 2, 3],
  ];
  const cluster = { ...plainCluster(3), bootstrapConfigurations, rulesOff: ["round.open"] };
  expect(searched(cluster, [], ["round_starts_once"], NARROW).run).toHaveLength(7);
});
