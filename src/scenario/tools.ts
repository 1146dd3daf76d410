import type { Scenario } from "./scenario";

/** What an exercise can take away, because it would solve the exercise or change it. */
export type Tool = "search" | "finish" | "autopilot" | "shortcuts" | "rules" | "cluster";

export function isToolAllowed(scenario: Scenario, tool: Tool): boolean {
  return !scenario.lesson?.hiddenTools?.includes(tool);
}
