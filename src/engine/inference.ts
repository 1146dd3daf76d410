// In a run rebuilt from logs, a property that fails only after guesses says nothing about the real cluster.
import type { Accepted } from "../model/attempt";
import { has, NO_NODES, type NodeId, type NodeSet, withId } from "../model/nodeSet";
import type { Audit } from "../properties/audit";
import { isBuiltIn } from "../properties/catalogue";
import type { Violation } from "../properties/violation";
import { isFromLogs, type Step } from "../scenario/scenario";

/** What rests on inferred steps of the model. */
export interface Inference {
  /** The nodes that have taken one, or have since handled a message of such a node. */
  readonly nodes: NodeSet;
  /** All that the audit found, the withheld violations too, for the next audit to go on from. */
  readonly found: readonly Violation[];
  /** The violations that are withheld from the audit now. */
  readonly withheld: readonly Violation[];
  /** The first of each property that was withheld, earliest first. */
  readonly unconfirmed: readonly Violation[];
}

const NOTHING_INFERRED: Inference = { nodes: NO_NODES, found: [], withheld: [], unconfirmed: [] };

/**
 * Takes out of the audit of step `index` each violation that begins at a step from the logs and involves a node whose
 * state rests on an inferred step. What begins at a step of the user's own is the user's experiment, and stays.
 */
export function withheldFrom(
  audit: Audit,
  known: Inference | null,
  step: Step,
  { node: { localNode: actor }, input }: Accepted,
  index: number,
): { audit: Audit; inference: Inference | null } {
  if (!known && !step.inferred) return { audit, inference: null };
  const before = known ?? NOTHING_INFERRED;
  const inherits = "message" in input && has(before.nodes, input.message.from);
  const nodes = step.inferred || inherits ? withId(before.nodes, actor) : before.nodes;
  const involved = ({ witness }: Violation): NodeId[] => [
    actor,
    ...witness.nodes,
    ...witness.messages.map(({ from }) => from),
  ];
  const isAmong = (violations: readonly Violation[], { property }: Violation): boolean =>
    violations.some((other) => other.property === property);
  const withheld = audit.violations.filter((violation) =>
    violation.since < index
      ? isAmong(before.withheld, violation)
      : isFromLogs(step) && isBuiltIn(violation.property) && involved(violation).some((node) => has(nodes, node)),
  );
  const news = withheld.filter((violation) => !isAmong(before.unconfirmed, violation));
  const unconfirmed = news.length === 0 ? before.unconfirmed : [...before.unconfirmed, ...news];
  return {
    audit: { ...audit, violations: audit.violations.filter((violation) => !withheld.includes(violation)) },
    inference: { nodes, found: audit.violations, withheld, unconfirmed },
  };
}
