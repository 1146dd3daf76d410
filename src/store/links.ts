import { encodeScenario, fragmentOf, type Position } from "../scenario/link";
import type { Scenario } from "../scenario/scenario";

const encoded = new WeakMap<Scenario, Promise<string>>();

/** Remembered, since moving the cursor changes a link but not this part of it. */
export function dataOf(scenario: Scenario): Promise<string> {
  const data = encoded.get(scenario) ?? encodeScenario(scenario);
  encoded.set(scenario, data);
  return data;
}

export const fragmentFor = async ({ scenario, cursor }: Position): Promise<string> =>
  fragmentOf(await dataOf(scenario), cursor);
