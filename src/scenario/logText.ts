// The text of logs that a user can put into a run, and take out again: the nodes' names and the lines.
import { writeScenarioFile } from "./file";
import { checkSize, LIMITS } from "./limits";
import type { NodeSetup, Scenario, Step } from "./scenario";

/** Branches and a lesson's pages hold steps and clusters too, so these look at every depth. */
export function logTextIn(scenario: Scenario): { names: string[]; lines: number } {
  const names = new Set<string>();
  let lines = 0;
  JSON.stringify(scenario, (key, value) => {
    if (key === "quote") lines++;
    if (key === "nodes") for (const { name } of value as NodeSetup[]) if (name) names.add(name);
    return value;
  });
  return { names: [...names], lines };
}

/** A line holds names too, so both go. */
export const withoutLogText = (scenario: Scenario): Scenario =>
  JSON.parse(
    JSON.stringify(scenario, function (this: object, key, value) {
      return key === "quote" || (key === "name" && "id" in this) ? undefined : value;
    }),
  );

export function withNames(scenario: Scenario, named: readonly { id: number; name: string | null }[]): Scenario {
  const nodes = scenario.cluster.nodes.map((node) => {
    const name = named.find(({ id }) => id === node.id)?.name;
    return name ? { ...node, name: name.slice(0, LIMITS.nameLength) } : node;
  });
  return { ...scenario, cluster: { ...scenario.cluster, nodes } };
}

/** Throws if the file would be too large to open again. */
export function withQuotes(scenario: Scenario, lineOf: (step: Step) => string | undefined): Scenario {
  const steps = scenario.steps.map((step) => {
    const quote = lineOf(step)?.slice(0, LIMITS.noteLength);
    return quote ? { ...step, quote } : step;
  });
  const quoted = { ...scenario, steps };
  checkSize(new TextEncoder().encode(writeScenarioFile(quoted)).length);
  return quoted;
}
