import type { Invariant } from "../model/params";
import { RESERVED_NAMES } from "./format/propertyNames";
import { validateScenario } from "./format/validate";
import { InputError } from "./inputError";
import { LIMITS } from "./limits";
import type { Scenario } from "./scenario";

type Lesson = NonNullable<Scenario["lesson"]>;

/** Why an invariant cannot have this name; null if it can. `old` is the name that it has now. */
function problemWithName({ cluster }: Scenario, name: string, old?: string): string | null {
  if (name === "") return "Give it a name.";
  if (RESERVED_NAMES.includes(name)) return `“${name}” is the name of a built-in property.`;
  const isTaken = name !== old && cluster.invariants?.some((other) => other.name === name);
  return isTaken ? `Another invariant is named “${name}”.` : null;
}

/** Follows a rename in `studied`, `properties` and goals. Without `name`, a goal takes over the expression. */
function redirected(value: unknown, old: Invariant, name: string | undefined): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redirected(item, old, name));
  if ("property" in value && value.property === old.name) {
    return name === undefined ? { kind: "where", holds: `!(${old.holds})` } : { ...value, property: name };
  }
  const renamed = (used: unknown): unknown => (used === old.name ? name : used);
  const entries = Object.entries(value).map(([key, inner]) => {
    if (key === "studied") return [key, renamed(inner)];
    if (key === "pages") return [key, redirectedPages(value as Lesson, old, name)];
    if (key !== "properties") return [key, key === "steps" ? inner : redirected(inner, old, name)];
    const properties = (inner as unknown[]).flatMap((used) => renamed(used) ?? []);
    return [key, properties.length > 0 ? properties : undefined];
  });
  return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
}

/** A problem with a cluster of its own has its own invariants too, unless it is the open one. */
const redirectedPages = ({ pages, page: open = 0 }: Lesson, old: Invariant, name: string | undefined): unknown =>
  pages?.map((page, at) => (page.cluster && at !== open ? page : redirected(page, old, name)));

/** Throws an `InputError` unless a file could hold the result. */
function withInvariants(scenario: Scenario, invariants: readonly Invariant[]): Scenario {
  const { invariants: _, ...cluster } = scenario.cluster;
  const edited = { ...scenario, cluster: invariants.length > 0 ? { ...cluster, invariants } : cluster };
  validateScenario(edited);
  return edited;
}

/** Adds an invariant, or replaces the one named `oldName`. */
export function setInvariant(scenario: Scenario, invariant: Invariant, oldName?: string): Scenario {
  const { invariants = [] } = scenario.cluster;
  const old = invariants.find(({ name }) => name === oldName);
  const problem = problemWithName(scenario, invariant.name, old?.name);
  if (problem) throw new InputError(problem);
  if (!old && invariants.length >= LIMITS.invariants) {
    throw new InputError(`A scenario can have ${LIMITS.invariants} invariants. Delete one first.`);
  }
  if (!old) return withInvariants(scenario, [...invariants, invariant]);
  if (old.name === invariant.name && old.holds === invariant.holds) return scenario;
  const edited = invariants.with(invariants.indexOf(old), invariant);
  return withInvariants(redirected(scenario, old, invariant.name) as Scenario, edited);
}

export function deleteInvariant(scenario: Scenario, name: string): Scenario {
  const { invariants = [] } = scenario.cluster;
  const old = invariants.find((other) => other.name === name);
  if (!old) return scenario;
  const others = invariants.filter((other) => other !== old);
  return withInvariants(redirected(scenario, old, undefined) as Scenario, others);
}
