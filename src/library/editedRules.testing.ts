import { newScenario, plainCluster, type Scenario, type Step } from "../scenario/scenario";

/** One vote elects, so N1 wins at step 4, and N2 wins the same term at step 6. */
export const DOUBLE_WIN: Scenario = newScenario(
  { ...plainCluster(3), rules: { electionQuorum: "sizeOf(votes) >= 1" } },
  [
    ...[1, 2].map((node): Step => ({ kind: "bootstrap", node, configuration: [1, 2, 3] })),
    ...[1, 2].flatMap((node): Step[] => [
      { kind: "startJoin", node, candidate: node, term: 1 },
      { kind: "join", node, from: node, term: 1 },
    ]),
  ],
);
