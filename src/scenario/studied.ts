import type { PropertyName } from "../properties/catalogue";
import type { Scenario } from "./scenario";

/** The property that the open branch is about: the one that it names, or else the only one that its search asks about. */
export function studiedIn({ studied, search: { goal, properties } = {} }: Scenario): PropertyName | undefined {
  if (studied) return studied;
  if (goal) return goal.kind === "violated" ? goal.property : undefined;
  return properties?.length === 1 ? properties[0] : undefined;
}
