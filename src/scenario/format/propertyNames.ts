import { PROPERTY_IDS } from "../../properties/catalogue";
import { PRE_VOTE_THEOREM_IDS } from "../../properties/preVoteTheorems";
import { EXISTENCE_THEOREM_IDS, PROGRESS_THEOREM_IDS } from "../../properties/progressTheorems";
import type { Scenario } from "../scenario";
import { likelyFix, type Path, type Problem, quoted } from "./problems";

/** No invariant can take one of these names. */
export const RESERVED_NAMES: readonly string[] = [...PROPERTY_IDS, ...PRE_VOTE_THEOREM_IDS, ...PROGRESS_THEOREM_IDS];

/** Whether a property that a scenario names is one of its own invariants. */
export const isOwnInvariant = (name: string): boolean => !RESERVED_NAMES.includes(name);

/** Every use of a property's name outside the steps. */
function usesIn(value: unknown, path: Path = []): { path: Path; name: string }[] {
  if (typeof value === "string") {
    const isName = ["property", "studied"].includes(String(path.at(-1))) || path.at(-2) === "properties";
    return isName ? [{ path, name: value }] : [];
  }
  if (typeof value !== "object" || value === null || ["steps", "outcome"].includes(String(path.at(-1)))) return [];
  const entries: [string | number, unknown][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, inner]) => usesIn(inner, [...path, key]));
}

/** The first invariant whose name is taken, or use of a name that no property has. */
export function badPropertyNameIn(scenario: Scenario): Problem | null {
  const own = scenario.cluster.invariants?.map(({ name }) => name) ?? [];
  const taken = own.findIndex((name, at) => RESERVED_NAMES.includes(name) || own.indexOf(name) < at);
  if (taken >= 0) {
    return {
      path: ["cluster", "invariants", taken, "name"],
      message: `another property is named ${quoted(own[taken])}.`,
    };
  }
  const known = [...PROPERTY_IDS, ...own];
  for (const { path, name } of usesIn(scenario)) {
    // Only a search can tell whether an existence theorem holds in a cluster.
    const searched = path.at(-2) === "properties" ? EXISTENCE_THEOREM_IDS : [];
    // A goal is about a cluster, and a pre-vote theorem about a round.
    const allowed = [...known, ...searched, ...(path.at(-1) === "property" ? [] : PRE_VOTE_THEOREM_IDS)];
    if (!allowed.includes(name))
      return { path, message: `${quoted(name)} is not allowed here.${likelyFix(name, allowed)}` };
  }
  return null;
}
