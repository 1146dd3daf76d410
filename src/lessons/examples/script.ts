import { type ClusterSetup, newScenario, plainCluster } from "../../scenario/scenario";
import { type Part, stepsOf } from "../parts";
import type { Example } from "./example";

interface Script extends Omit<Example, "build" | "group"> {
  /** Three nodes unless given. */
  readonly cluster?: ClusterSetup;
  /** A text is the note on the step before it. */
  readonly lines: readonly (Part | string)[];
}

export function scripted(group: Example["group"], scripts: readonly Script[]): Example[] {
  return scripts.map(({ cluster = plainCluster(3), lines, ...about }) => ({
    ...about,
    group,
    build: () => newScenario(cluster, stepsOf(cluster, lines), about.title),
  }));
}
