import { expect, test } from "vitest";
import { advance } from "../engine/advance";
import { randomScenario } from "../engine/randomRuns.testing";
import { lastFrame, replay } from "../engine/replay";
import { compileCondition, environmentAt, valueAt } from "../expressions/cluster";
import { Random } from "../random/random";
import { witnessFor } from "./invariants";

const NUMBERS = {
  nodes: ["currentTerm", "lastAcceptedState.version", "lastAcceptedState.term", "localNode", "lastPublishedVersion"],
  joins: ["term", "from", "lastAcceptedVersion"],
  publications: ["state.term", "state.version", "from"],
  responses: ["term", "version", "from"],
  commits: ["term", "version"],
};

function randomCondition(random, depth, bound = []) {
  const pick = (items) => items[random.below(items.length)];
  const part = (variables = bound) => randomCondition(random, depth - 1, variables);
  const method = (name) => {
    const list = pick(["nodes", ...Object.keys(NUMBERS)]);
    const source = random.below(6) === 0 ? `${list}.filter(v${bound.length} => ${part([...bound, list])})` : list;
    return `${source}.${name}(v${bound.length} => ${part([...bound, list])})`;
  };
  const number = () => {
    const at = random.below(bound.length + 1);
    if (bound[at]) return `v${at}.${pick(NUMBERS[bound[at]])}`;
    return pick([String(random.below(4)), `${pick(Object.keys(NUMBERS))}.length`]);
  };
  const comparison = () => pick(["<=", ">=", "!==", "<"]);
  const node = bound.lastIndexOf("nodes");
  if (depth === 0) {
    const ofNode = node < 0 ? [] : [`isBootstrapped(v${node})`, `!v${node}.electionWon`];
    return pick([...ofNode, `${number()} ${comparison()} ${number()}`, `${number()} ${comparison()} ${number()}`]);
  }
  return pick([
    () => method("every"),
    () => method("every"),
    () => method("some"),
    () => `${method("filter")}.length ${comparison()} ${number()}`,
    () => `(${part()} && ${part()})`,
    () => `(${randomCondition(random, 0, bound)} || ${part()})`,
    () => `(${part()} ? ${part()} : ${part()})`,
    () => `!(${part()})`,
  ])();
}

const withInvariants = (scenario, texts) => ({
  ...scenario,
  cluster: { ...scenario.cluster, invariants: texts.map((holds, at) => ({ name: `i${at}`, holds })) },
});
const ownBroken = ({ audit }) => audit.violations.map(({ property }) => property).filter((name) => /^i\d/.test(name));

test("checking only what a step changed agrees with computing each invariant anew", () => {
  let flips = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const random = new Random(seed);
    const texts = Array.from({ length: 20 }, () => randomCondition(random, 1 + random.below(3)));
    const expressions = texts.map(compileCondition);
    const { frames } = replay(withInvariants(randomScenario({ seed, size: 3, steps: 120 }), texts));
    for (const frame of frames) {
      const expected = expressions.flatMap((it, at) => (valueAt(it, frame.cluster) ? [] : `i${at}`));
      expect(ownBroken(frame), `seed ${seed}, step ${frame.index}`).toEqual(expected);
      flips += frame.audit.violations.filter(({ since }) => since > 0 && since === frame.index).length;
    }
  }
  expect(flips).toBeGreaterThan(100);
});

test("two futures of one frame do not see each other's messages", () => {
  const vote = (node) => ({ kind: "startJoin", node, candidate: 1, term: 1 });
  const scenario = { ...randomScenario({ seed: 1, size: 3, steps: 0 }), steps: [vote(1)] };
  const run = replay(
    withInvariants(scenario, ["joins.length < 3", "joins.length !== 2 || joins.some(j => j.from === 3)"]),
  );
  const futures = [2, 3].map((node) => advance(run.params, lastFrame(run), vote(node)));
  expect(futures.map(ownBroken)).toEqual([["i1"], []]);
});

test("a witness takes no more work than is left, and is empty past that", () => {
  const { cluster } = lastFrame(replay(randomScenario({ seed: 1, size: 3, steps: 0 })));
  const expression = compileCondition(`nodes.every(n => n.currentTerm > 0)${" && true".repeat(50)}`);
  expect(witnessFor(expression, environmentAt(expression, cluster)).nodes).toEqual([1]);
  const at = environmentAt(expression, cluster, 20);
  expect([witnessFor(expression, at).nodes, at.workLeft]).toEqual([[], -4]);
});
