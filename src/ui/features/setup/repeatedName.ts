import { namesOf } from "../../../explain/names";
import type { ClusterSetup } from "../../../scenario/scenario";

/** A name that two nodes would show. A node without one shows as N1, N2 and so on, and spaces do not show. */
export function repeatedName(setup: ClusterSetup): string | null {
  const shown = setup.nodes.map(({ id }) => namesOf(setup).node(id).normalize().trim().replace(/\s+/g, " "));
  return shown.find((name, at) => shown.indexOf(name) < at) ?? null;
}
