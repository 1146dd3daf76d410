import type { Scenario } from "./scenario";

export function setTitle(scenario: Scenario, title: string): Scenario {
  const { title: old = "", format, ...rest } = scenario;
  return title === old ? scenario : { format, ...(title ? { title } : {}), ...rest };
}
