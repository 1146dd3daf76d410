import { describe, expect, test } from "vitest";
import { memoized } from "../collections/maps";
import { failedProofRun } from "../engine/progress/proofRun";
import { lastFrame, replay } from "../engine/replay";
import { valueAt } from "../expressions/cluster";
import { REAL_RULE_TEXTS } from "../expressions/realRules";
import { check } from "../library/check";
import { attempt } from "../model/attempt";
import { afterEffect, nodeOf } from "../model/cluster";
import { stateContent } from "../model/clusterState";
import { handle } from "../model/handle";
import { inputFor } from "../model/input";
import { messageContent } from "../model/messages";
import { idsOf, setOf } from "../model/nodeSet";
import { electionPeriod, publicationPeriod } from "../model/periods";
import { isCommitted, sentAbout } from "../model/sent";
import { deliveryOf } from "../model/steps";
import { witnessOf } from "../properties/audit";
import { CORE_THEOREM_IDS, PROPERTIES } from "../properties/catalogue";
import { factsOf } from "../properties/facts";
import { currentPublication, hypothesesOf } from "../properties/hypotheses";
import { expressionOf } from "../properties/invariants";
import { EXISTENCE_THEOREM_IDS } from "../properties/progressTheorems";
import { Random } from "../random/random";
import { newScenario, plainCluster } from "../scenario/scenario";
import { candidateConfigurations, wideningBounds, widestBounds } from "./bounds";
import { symmetriesOf } from "./exhaustive/symmetries";
import { runJob } from "./jobs.testing";
import { questionOf } from "./question";
import { randomEdit, randomInvariant } from "./randomExpressions.testing";
import { ruleQuestions } from "./ruleQuestions";

const exhaustive = (request, reduces, maxStates = Number.POSITIVE_INFINITY) =>
  runJob({ kind: "exhaustive", request, reduces, mayGiveUp: false }, ({ states }) => states > maxStates);

/** The proof's run as a scenario's steps in a stable period. True if its hypotheses hold and it misses the goal. */
function isProofStuck(theorem, params, start, c, Q) {
  const termOf = (id) => nodeOf(start, id).currentTerm;
  const isElection = theorem === "election_possible";
  const period = isElection
    ? electionPeriod(start, c, 1 + Math.max(...[c, ...Q].map(termOf)), setOf(Q))
    : publicationPeriod(start, c, setOf(Q));
  const ignored = ["hP", "hes", "hW", "hpv", "hconf"];
  if (
    hypothesesOf(params, { cluster: start, firstToolStep: null }, period).some(
      ({ id, holds }) => !holds && !ignored.includes(id),
    )
  )
    return false;
  let cluster = start;
  const take = (step) => {
    const outcome = attempt(params, cluster, period, step);
    if (outcome.type === "accepted") cluster = afterEffect(cluster, outcome);
    return outcome.sent;
  };
  const startJoin = (node) => take({ kind: "startJoin", node, candidate: c, term: period.t });
  if (isElection) {
    const joins = new Map([...new Set([c, ...Q])].map((id) => [id, startJoin(id)]));
    for (const id of Q) if (joins.get(id)) take(deliveryOf(cluster.sent, c, joins.get(id)));
    return !(nodeOf(cluster, c).electionWon && nodeOf(cluster, c).currentTerm === period.t);
  }
  const s = currentPublication(start, c);
  for (const id of Q) {
    if (termOf(id) < period.t) startJoin(id);
    const hasAcknowledged = sentAbout(start.sent, s.state).publishResponse.some((it) => it.from === id && it.to === c);
    if (!hasAcknowledged) take(deliveryOf(cluster.sent, id, s));
  }
  for (const from of Q) take({ kind: "respond", node: c, from, term: period.t, version: s.state.version });
  return !isCommitted(cluster.sent, s.state);
}

function isBroken(params, cluster, property) {
  if (property === "own") return !valueAt(expressionOf(params.invariants[0]), cluster);
  if (property in PROPERTIES)
    return witnessOf(PROPERTIES[property], { params, facts: factsOf(cluster.sent.log) }, cluster.nodes);
  const sets = candidateConfigurations(params.eligible).map(idsOf);
  return idsOf(params.eligible).some((c) => sets.some((Q) => isProofStuck(property, params, cluster, c, Q)));
}

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** Breadth-first over whole clusters, with nothing of src/search. */
function plainSearch({ cluster: setup, steps, search }) {
  const run = replay({ cluster: setup, steps });
  const { params } = run;
  const inputsAt = ({ localNode, lastAcceptedState: accepted }, sent) => [
    ...params.initConfs.map((voters) => ({
      kind: "bootstrap",
      state: { ...accepted, lastCommittedConfiguration: voters, lastAcceptedConfiguration: voters },
    })),
    ...upTo(search.maxTerm).flatMap((term) => [
      ...idsOf(params.nodes).map((candidate) => ({ kind: "startJoin", candidate, term })),
      ...upTo(search.maxVersion).flatMap((version) =>
        search.values.map((value) => ({ kind: "clientValue", state: { ...accepted, term, version, value } })),
      ),
    ]),
    ...sent.log
      .toArray()
      .filter(({ to = localNode }) => to === localNode)
      .map(inputFor),
  ];
  const nodeKey = memoized(
    ({ lastAcceptedState, ...rest }) => stateContent(lastAcceptedState) + Object.entries(rest).sort(),
  );
  const keyOf = ({ nodes, sent }) => nodes.map(nodeKey) + sent.log.toArray().map(messageContent).sort();
  const start = lastFrame(run).cluster;
  const seen = new Map([[keyOf(start), [start, 0]]]);
  for (const [cluster, length] of seen.values()) {
    if (search.properties.some((property) => isBroken(params, cluster, property))) return { length };
    for (const node of cluster.nodes) {
      for (const input of inputsAt(node, cluster.sent)) {
        const effect = handle(params, node, input);
        if (typeof effect === "string") continue;
        const next = afterEffect(cluster, effect);
        if (next.sent.log.size > search.maxMessages) continue;
        const key = keyOf(next);
        if (!seen.has(key)) seen.set(key, [next, length + 1]);
      }
    }
  }
  return { states: seen.size };
}

function randomRequest(seed) {
  const random = new Random(seed);
  const ids = upTo(random.pick([2, 3, 3]));
  const [c, voter] = random.shuffled(ids);
  const rules = Object.assign({}, ...upTo(1 + random.below(3)).map(() => randomEdit(random, REAL_RULE_TEXTS)));
  const cluster = { ...plainCluster(ids.length), rules, invariants: [{ name: "own", holds: randomInvariant(random) }] };
  const steps = [
    { kind: "bootstrap", node: c, configuration: ids },
    ...[c, voter].map((node) => ({ kind: "startJoin", node, candidate: c, term: 1 })),
    ...[c, voter].map((from) => ({ kind: "join", node: c, from, term: 1 })),
    { kind: "clientValue", node: c, state: { value: "a" } },
    ...[c, voter].map((node) => ({ kind: "publish", node, from: c, term: 1, version: 1 })),
  ].slice(0, random.pick([0, 3, 5, 5, 6, 8]));
  const search = {
    maxTerm: 1 + random.below(2),
    maxVersion: 1 + random.below(2),
    values: random.pick([["a"], ["a", "b"]]),
    maxMessages: lastFrame(replay({ cluster, steps })).cluster.sent.log.size + 1 + random.below(5 - ids.length),
    properties: random.pick([
      [random.pick(CORE_THEOREM_IDS)],
      ["election_possible"],
      ["publication_possible"],
      ["own"],
      ["election_safety", "own", ...EXISTENCE_THEOREM_IDS],
    ]),
  };
  return { cluster, steps, search };
}

const SEEDS = Number(process.env.SEARCH_SEEDS ?? 80);
const MAX_STATES = 300;

test("on random edits and invariants, every method agrees with a plain search", () => {
  const compared = { found: 0, none: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const request = randomRequest(seed);
    const { finding, covered, states } = exhaustive(request, false, MAX_STATES);
    if (states > MAX_STATES) continue;
    const plain = plainSearch(request);
    const about = `seed ${seed}: ${JSON.stringify(request)}`;
    expect(finding ? { length: finding.length } : { states: covered.states }, about).toEqual(plain);
    const shortest = plain.length ?? Number.POSITIVE_INFINITY;
    expect(exhaustive(request, true).limit, about).toBe(shortest);
    expect(runJob({ kind: "guided", request, seed }, ({ runs }) => runs > 60).limit, about).toBeGreaterThanOrEqual(
      shortest,
    );
    compared[finding ? "found" : "none"]++;
  }
  for (const count of Object.values(compared)) expect(count).toBeGreaterThan(SEEDS / 6);
});

test("on larger random questions, reductions change no verdict and no shortest length", () => {
  for (let seed = 1; seed <= SEEDS / 2; seed++) {
    const { search, ...rest } = randomRequest(-seed);
    const request = { ...rest, search: { ...search, maxMessages: search.maxMessages + 1, restarts: seed % 4 === 0 } };
    const { limit, atLeast } = exhaustive(request, false, 4000);
    const reduced = exhaustive(request, true, 4000);
    // A search that was cut short still brackets the answer.
    expect(reduced.limit, `seed ${seed}`).toBeGreaterThanOrEqual(atLeast);
    expect(reduced.atLeast, `seed ${seed}`).toBeLessThanOrEqual(limit);
  }
});

const edited = (rules, rest = {}) => ({ ...plainCluster(3), rules, ...rest });

test.each([
  [{}, 6],
  [{ "join.acceptedTerm": "message.lastAcceptedTerm === node.lastAcceptedState.term" }, 6],
  [{ publishQuorum: "sizeOf(intersection(configuration, votes)) >= 1" }, 6],
  [{ "join.bootstrapped": "isBootstrapped(node) && !node.electionWon" }, 1],
  [{ "respond.elected": "node.electionWon && sizeOf(node.publishVotes) < 2" }, 1],
  [{ publishQuorum: "sizeOf(intersection(configuration, votes)) === 2" }, 1],
])("the proofs count in order of id, so with %j there are %i symmetries", (rules, count) => {
  const question = questionOf(ruleQuestions(edited(rules)).stillWorks);
  expect(symmetriesOf(question, widestBounds(question))).toHaveLength(count);
});

test("a stuck run meets the hypotheses, also where a leader has published twice under one version", async () => {
  const cluster = edited({ "startJoin.higherTerm": "term >= node.currentTerm" });
  const { scenario } = await check({ ...newScenario(cluster), search: ruleQuestions(cluster).stillWorks.search });
  const run = replay(scenario);
  const stuck = lastFrame(run).cluster;
  const { c, Q } = failedProofRun("publication_possible", { params: run.params }, stuck);
  expect(isProofStuck("publication_possible", run.params, stuck, c, idsOf(Q))).toBe(true);
});

describe("automatic bounds", () => {
  const found = (request) =>
    runJob({ kind: "guided", request, seed: 1 }, (it) => it.finding || it.isBudgetSpent).finding;

  test.each([
    {
      "join.acceptedTerm": "true",
      "join.acceptedVersion": "message.lastAcceptedVersion <= node.lastAcceptedState.version",
    },
    { "startJoin.higherTerm": "term > node.currentTerm || (term === 40 && node.currentTerm === 40)" },
    { "startJoin.higherTerm": "term > node.currentTerm + 4", "join.acceptedTerm": "true" },
    { "clientValue.newerVersion": "state.version > node.lastPublishedVersion + 9", publishQuorum: "true" },
    { "clientValue.elected": 'node.electionWon || state.value === "urgent"' },
  ])("reach the fault in %j", (rules) => {
    expect(CORE_THEOREM_IDS).toContain(found(ruleQuestions(edited(rules)).isSafe)?.property);
  });

  test.each([
    "nodes.every(n => n.currentTerm < 12)",
    "publications.every(p => p.state.version <= 7)",
    'publications.every(p => p.state.value === "a" || p.state.value === "b")',
  ])("reach a cluster that breaks %s", (holds) => {
    const cluster = { ...plainCluster(3), invariants: [{ name: "own", holds }] };
    expect(found({ cluster, steps: [], search: { properties: ["own"] } })?.property).toBe("own");
  });

  test("are those of the real rules when every rule is rewritten as itself", () => {
    const boundsOf = (cluster) => wideningBounds(questionOf({ cluster, steps: [] }));
    expect(boundsOf(edited(REAL_RULE_TEXTS))).toEqual(boundsOf(plainCluster(3)));
  });

  test("add nothing that an invariant names to values that are given", () => {
    const cluster = {
      ...plainCluster(3),
      invariants: [{ name: "own", holds: 'publications.every(p => p.state.value !== "x")' }],
    };
    const search = { values: ["a"], properties: ["own"] };
    expect(widestBounds(questionOf({ cluster, steps: [], search })).values).toEqual(["a"]);
  });
});

describe("an expression that takes too much work", () => {
  const nested = (list) =>
    `${upTo(14)
      .map((depth) => `${list}.every(x${depth} => `)
      .join("")}true${")".repeat(14)}`;
  const scenarioWith = (holds, search) => ({
    format: "zenscope/1",
    cluster: { ...plainCluster(3), invariants: [{ name: "own", holds }] },
    steps: [],
    search: { maxTerm: 1, maxVersion: 1, values: ["a"], ...search },
  });

  test.each([{}, { exhaustive: true }])("leaves the verdict unknown, with %j", async (options) => {
    const unknown = { verdict: "unknown", reason: "work" };
    expect(await check(scenarioWith(nested("joins"), { properties: ["own"] }), options)).toMatchObject(unknown);
    const goal = { kind: "where", holds: `!${nested("nodes")}` };
    expect(await check(scenarioWith("true", { goal }), options)).toMatchObject(unknown);
  });

  test("ends each slice of a job early while it is within the limit, so that the job can be stopped", () => {
    const slow = `${upTo(10)
      .map((depth) => `nodes.every(x${depth} => `)
      .join("")}x1.currentTerm < 5${")".repeat(10)}`;
    const request = scenarioWith(slow, { properties: ["own"] });
    expect(runJob({ kind: "exhaustive", request, reduces: true }, () => true).depth).toBe(0);
    expect(runJob({ kind: "guided", request, seed: 1 }, () => true).runs).toBe(1);
  });

  test("hides no counterexample that comes before it", async () => {
    const scenario = scenarioWith(`nodes.some(n => !isBootstrapped(n)) && (joins.length < 4 || ${nested("joins")})`, {
      maxTerm: 3,
      properties: ["own"],
    });
    expect(await check(scenario)).toMatchObject({ verdict: "violated", length: 3 });
  });
});
