import type { Cluster } from "../model/cluster";
import type { CoordinationState } from "../model/coordinationState";
import type { Effect } from "../model/handlers";
import type { Message } from "../model/messages";
import type { Params } from "../model/params";
import { PROPERTIES, PROPERTY_IDS, type PropertyId } from "./catalogue";
import { type Facts, factsOf, NO_FACTS, withMessage } from "./facts";
import type { MessageContext, NodeContext, Property, Witness } from "./property";

interface Failure {
  readonly witness: Witness;
  /** The position in the log of the first message that fails; null when a node fails. */
  readonly position: number | null;
}

export interface Violation extends Failure {
  readonly property: PropertyId;
  /** The step since which it has been broken without a pause. */
  readonly since: number;
}

/** Which properties a cluster breaks, with what is needed to judge the next cluster cheaply. */
export interface Audit {
  readonly facts: Facts;
  readonly violations: readonly Violation[];
}

/** An initial cluster breaks nothing. */
export const CLEAN_AUDIT: Audit = { facts: NO_FACTS, violations: [] };

const CATALOGUE: readonly (readonly [PropertyId, Property])[] = PROPERTY_IDS.map((id) => [id, PROPERTIES[id]]);

export function checkMessage(property: Property, message: Message, context: MessageContext): Witness | null {
  // The check is looked up by the message's own kind, which the compiler cannot follow.
  const check = property[message.kind] as ((message: Message, context: MessageContext) => Witness | null) | undefined;
  return check ? check(message, context) : null;
}

function failingMessage(property: Property, context: MessageContext, from: number): Failure | null {
  const { log } = context.facts.sent;
  for (let position = from; position < log.size; position++) {
    const witness = checkMessage(property, log.get(position) as Message, context);
    if (witness) return { witness, position };
  }
  return null;
}

function failingNode(property: Property, context: NodeContext, suspects: readonly CoordinationState[]): Failure | null {
  if (!property.node) return null;
  for (const node of suspects) {
    const witness = property.node(node, context);
    if (witness) return { witness, position: null };
  }
  return null;
}

/** Judges the messages alone, from nothing. */
export const witnessInMessages = (id: PropertyId, context: MessageContext): Witness | null =>
  failingMessage(PROPERTIES[id], context, 0)?.witness ?? null;

/** Judges the nodes alone. */
export const witnessAtNodes = (id: PropertyId, context: NodeContext): Witness | null =>
  failingNode(PROPERTIES[id], context, context.nodes)?.witness ?? null;

/** Judges any cluster, reachable or not, from nothing. */
export function brokenProperties(params: Params, cluster: Cluster): PropertyId[] {
  const context = { params, facts: factsOf(cluster.sent.log), nodes: cluster.nodes };
  return PROPERTY_IDS.filter((id) => witnessInMessages(id, context) ?? witnessAtNodes(id, context));
}

function failureAmongMessages(
  property: Property,
  context: MessageContext,
  known: Failure | undefined,
  added: Message | null,
): Failure | null {
  if (known && known.position !== null) {
    const mayBeMended = added && !property.isPermanent && property.reads.includes(added.kind);
    return mayBeMended ? failingMessage(property, context, known.position) : known;
  }
  const witness = added && checkMessage(property, added, context);
  return witness && { witness, position: context.facts.sent.log.size - 1 };
}

/** Judges the cluster that an accepted step led to, looking only at what the step can have changed. */
export function auditStep(params: Params, audit: Audit, cluster: Cluster, effect: Effect, step: number): Audit {
  const added = cluster.sent === audit.facts.sent ? null : effect.sent;
  const facts = added ? withMessage(audit.facts, added, cluster.sent) : audit.facts;
  const context = { params, facts, nodes: cluster.nodes };
  // Of all messages, only a publication can put a node other than its sender in the wrong.
  const suspects = added?.kind === "publishRequest" ? cluster.nodes : [effect.node];
  const violations: Violation[] = [];
  let nextKnown = 0;
  for (const [id, property] of CATALOGUE) {
    const known = audit.violations[nextKnown]?.property === id ? audit.violations[nextKnown++] : undefined;
    const failure =
      failureAmongMessages(property, context, known, added) ??
      failingNode(property, context, known ? cluster.nodes : suspects);
    if (failure) violations.push(failure === known ? known : { ...failure, property: id, since: known?.since ?? step });
  }
  return { facts, violations: violations.length === 0 ? CLEAN_AUDIT.violations : violations };
}
