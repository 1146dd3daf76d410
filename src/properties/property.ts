import type { Key } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { keyOf, type Message, type MessageKind, type MessageOf } from "../model/messages";
import type { NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { Facts } from "./facts";

/** The nodes, messages and published states that break a property. */
export interface Witness {
  readonly nodes: readonly NodeId[];
  readonly messages: readonly Message[];
  readonly keys: readonly Key[];
}

export interface MessageContext {
  readonly params: Params;
  readonly facts: Facts;
}

export interface NodeContext extends MessageContext {
  readonly nodes: readonly CoordinationState[];
}

/**
 * A property holds when its checks find no witness at any node or message.
 *
 * A message is checked once, when it is sent, and again only while it fails. So a condition on two messages is
 * checked from both sides, and must stay true as more are sent.
 */
export type Property = {
  readonly [Kind in MessageKind]?: (message: MessageOf<Kind>, context: MessageContext) => Witness | null;
} & {
  readonly node?: (node: CoordinationState, context: NodeContext) => Witness | null;
  /** The kinds of message that its truth depends on. */
  readonly reads: readonly MessageKind[];
  /** No later message can mend a message that fails. */
  readonly isPermanent?: true;
};

export function atNode(node: CoordinationState, ...messages: Message[]): Witness {
  const { nodes, keys } = inMessages(...messages);
  return { nodes: [...new Set([node.localNode, ...nodes])], messages, keys };
}

export function inMessages(...messages: Message[]): Witness {
  return {
    nodes: [...new Set(messages.map((message) => message.from))],
    messages,
    keys: messages.flatMap((message) => (message.kind === "join" ? [] : [keyOf(message)])),
  };
}

/** A check of one node's own fields. */
export function ofEachNode(
  holds: (node: CoordinationState, context: NodeContext) => boolean,
  reads: readonly MessageKind[] = [],
): Property {
  return { reads, node: (node, context) => (holds(node, context) ? null : atNode(node)) };
}

/** A check of each publication. */
export function ofEachPublication(
  holds: (publication: MessageOf<"publishRequest">, context: MessageContext) => boolean,
  reads: readonly MessageKind[],
): Property {
  return { reads, publishRequest: (message, context) => (holds(message, context) ? null : inMessages(message)) };
}
