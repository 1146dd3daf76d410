import { readVectors } from "../fixtures/vectors/read";
import { idsOf, setOf } from "../src/model/nodeSet";
import { Random } from "../src/random/random";
import { newScenario } from "../src/scenario/scenario";
import { candidateConfigurations, LETTERS } from "../src/search/bounds";

/** Rules whose absence breaks a theorem among three eligible nodes, each with that theorem. */
const FAULTS = readVectors("counterexamples.jsonl")
  .map(({ scenario }) => scenario)
  .filter(
    ({ cluster }) =>
      cluster.rulesOff?.length === 1 &&
      cluster.nodes.length === 3 &&
      cluster.nodes.every(({ eligible = true }) => eligible),
  );

/** A rule off, on three to seven nodes with any ids. Half ask about one theorem, and half have bounds of their own. */
export function drawQuestion(seed) {
  const random = new Random(seed);
  const { cluster, search } = random.pick(FAULTS);
  const everyId = Array.from({ length: 20 }, (_, index) => index + 1);
  const ids = idsOf(setOf(random.shuffled(everyId).slice(0, random.between(3, 7))));
  const asked = random.chance(0.5) ? { properties: search.properties } : {};
  const bounds = random.chance(0.5) && {
    maxTerm: random.between(3, 5),
    maxVersion: random.between(3, 5),
    values: LETTERS.slice(0, random.between(2, 3)),
    configurations: candidateConfigurations(setOf(ids)).map(idsOf),
    restarts: true,
  };
  const setup = { nodes: ids.map((id) => ({ id })), bootstrapConfigurations: [ids], rulesOff: cluster.rulesOff };
  const title = `${cluster.rulesOff} off, ${ids.length} nodes, ${asked.properties ?? "any theorem"}`;
  return { ...newScenario(setup, [], title), search: { ...asked, ...bounds } };
}
