import type { Cluster } from "../model/cluster";
import type { CoordinationState } from "../model/coordinationState";
import type { Effect } from "../model/handlers/handler";
import type { Message } from "../model/messages";
import type { Params } from "../model/params";
import { PROPERTIES, PROPERTY_IDS, type PropertyId } from "./catalogue";
import { type Facts, factsOf, NO_FACTS, withMessage } from "./facts";
import { type Findings, withInvariants } from "./invariantAudit";
import { type Context, type Property, scopeOf, type Witness } from "./property";
import type { Failure, Violation } from "./violation";

/** Which properties a cluster breaks, with what is needed to check the next cluster cheaply. */
export interface Audit extends Findings {
  readonly facts: Facts;
}

const NO_VIOLATIONS: readonly Violation[] = [];

const CATALOGUE: readonly (readonly [PropertyId, Property])[] = PROPERTY_IDS.map((id) => [id, PROPERTIES[id]]);

export function checkMessage(property: Property, message: Message, context: Context): Witness | null {
  // The check is looked up by the message's own kind, which the compiler cannot follow.
  const check = property[message.kind] as ((message: Message, context: Context) => Witness | null) | undefined;
  return check ? check(message, context) : null;
}

function failingMessage(property: Property, context: Context, from: number): Failure | null {
  const { log } = context.facts.sent;
  for (let position = from; position < log.size; position++) {
    const witness = checkMessage(property, log.get(position) as Message, context);
    if (witness) return { witness, position };
  }
  return null;
}

/** `changed` are the nodes that can have begun to fail the property's check of each node. */
function failingNodes(
  property: Property,
  context: Context,
  nodes: readonly CoordinationState[],
  changed: readonly CoordinationState[],
): Failure | null {
  const together = property.cluster?.check(nodes, context);
  if (together) return { witness: together, position: null };
  if (!property.node) return null;
  for (const node of changed) {
    const witness = property.node(node, context);
    if (witness) return { witness, position: null };
  }
  return null;
}

/** Checks all messages, and nothing else. */
export const witnessInMessages = (property: Property, context: Context): Witness | null =>
  failingMessage(property, context, 0)?.witness ?? null;

/** Checks a whole cluster, with nothing known of the clusters before it. */
export const witnessOf = (property: Property, context: Context, nodes: readonly CoordinationState[]): Witness | null =>
  witnessInMessages(property, context) ?? failingNodes(property, context, nodes, nodes)?.witness ?? null;

/** For any cluster, reachable or not. */
export function brokenProperties(params: Params, cluster: Cluster): PropertyId[] {
  const context = { params, facts: factsOf(cluster.sent.log) };
  return PROPERTY_IDS.filter((id) => witnessOf(PROPERTIES[id], context, cluster.nodes));
}

/** Checks a cluster before its first step, when nothing is sent. */
export function initialAudit(params: Params, nodes: readonly CoordinationState[]): Audit {
  const violations = CATALOGUE.flatMap(([id, property]) => {
    const failure = failingNodes(property, { params, facts: NO_FACTS }, nodes, nodes);
    return failure ? [{ ...failure, property: id, since: 0 }] : [];
  });
  const audit = { facts: NO_FACTS, violations: violations.length === 0 ? NO_VIOLATIONS : violations };
  return withInvariants(params.invariants, audit, nodes);
}

const reads = (property: Property, message: Message | null): boolean =>
  message !== null && scopeOf(property).reads.includes(message.kind);

function failureAmongMessages(
  property: Property,
  context: Context,
  known: Failure | undefined,
  added: Message | null,
): Failure | null {
  if (known && known.position !== null) {
    const mayBeMended = !property.isPermanent && reads(property, added);
    return mayBeMended ? failingMessage(property, context, known.position) : known;
  }
  const witness = added && checkMessage(property, added, context);
  return witness && { witness, position: context.facts.sent.log.size - 1 };
}

/**
 * Incremental invariant checking of the cluster that an accepted step led to: only what the step can have changed is
 * checked. Invariant: the properties that it lists are those that `brokenProperties` does.
 */
export function auditStep(params: Params, audit: Audit, cluster: Cluster, effect: Effect, step: number): Audit {
  const added = cluster.sent === audit.facts.sent ? null : effect.sent;
  const facts = added ? withMessage(audit.facts, added, cluster.sent) : audit.facts;
  const context = { params, facts };
  const { nodes } = cluster;
  const actor = [effect.node];
  const violations: Violation[] = [];
  let nextKnown = 0;
  for (const [id, property] of CATALOGUE) {
    const known = audit.violations[nextKnown]?.property === id ? audit.violations[nextKnown++] : undefined;
    const failure =
      failureAmongMessages(property, context, known, added) ??
      failingNodes(property, context, nodes, known || reads(property, added) ? nodes : actor);
    if (failure) violations.push(failure === known ? known : { ...failure, property: id, since: known?.since ?? step });
  }
  const builtIn = { facts, violations: violations.length === 0 ? NO_VIOLATIONS : violations };
  return withInvariants(params.invariants, builtIn, nodes, {
    before: audit,
    change: { node: effect.node, added },
    step,
  });
}
