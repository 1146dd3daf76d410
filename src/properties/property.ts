import type { NodeField } from "../expressions/nodeFields";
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

export interface Context {
  readonly params: Params;
  readonly facts: Facts;
}

/** What a property's truth depends on. The debugger and the search skip work by it. */
export interface Scope {
  /** The kinds of message that it reads. It sees them as a set, in no order. */
  readonly reads: readonly MessageKind[];
  /** It neither names nor orders ids, and looks at a value only in comparing whole states. */
  readonly isSymmetric: boolean;
}

/** A property holds when none of its checks finds a witness. `{ cluster: { check } }` alone can state any property. */
export type Property = {
  /**
   * A message is checked once, when it is sent, and again only while it fails. So a condition on two messages is
   * checked from both sides, and must stay true as more are sent.
   */
  readonly [Kind in MessageKind]?: (message: MessageOf<Kind>, context: Context) => Witness | null;
} & {
  /** Checks each node apart from the others. */
  readonly node?: (node: CoordinationState, context: Context) => Witness | null;
  /** Checks all nodes together, after every step. */
  readonly cluster?: ClusterCheck<Witness | null>;
  /** Without one, nothing is assumed: that is always sound, and slowest. */
  readonly scope?: Scope;
  /** No later message can mend a message that fails. */
  readonly isPermanent?: true;
};

const KINDS: Record<MessageKind, null> = { join: null, publishRequest: null, publishResponse: null, applyCommit: null };

const WIDEST_SCOPE: Scope = { reads: Object.keys(KINDS) as MessageKind[], isSymmetric: false };

export const scopeOf = ({ scope }: Property): Scope => scope ?? WIDEST_SCOPE;

/** The scope of a property that treats all nodes alike. */
export const symmetric = (reads: readonly MessageKind[]): Scope => ({ reads, isSymmetric: true });

/** A projection of the cluster: some of its nodes, and of each the id and some fields. */
export interface NodeView<Field extends NodeField = NodeField> {
  readonly includes: (node: CoordinationState) => boolean;
  readonly fields: readonly Field[];
}

export interface ClusterCheck<Result> {
  readonly check: (nodes: readonly CoordinationState[], context: Context) => Result;
  /** All that it sees of the nodes; without one, everything. Give one with `inView`. */
  readonly view?: NodeView;
}

/** A check that can see no more of the nodes than its view. */
export function inView<Field extends NodeField, Result>(
  view: NodeView<Field>,
  check: (nodes: readonly Pick<CoordinationState, NoInfer<Field> | "localNode">[], context: Context) => Result,
): ClusterCheck<Result> {
  return { view, check: (nodes, context) => check(nodes.filter(view.includes), context) };
}

export const LEADER_TERMS: NodeView<"currentTerm"> = { includes: (node) => node.electionWon, fields: ["currentTerm"] };

export const atNodes = (nodes: readonly NodeId[]): Witness => ({ nodes, messages: [], keys: [] });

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

export function ofEachNode(holds: (node: CoordinationState, context: Context) => boolean, scope?: Scope): Property {
  return { scope, node: (node, context) => (holds(node, context) ? null : atNode(node)) };
}

export function ofEachPublication(
  holds: (publication: MessageOf<"publishRequest">, context: Context) => boolean,
  scope?: Scope,
): Property {
  return { scope, publishRequest: (message, context) => (holds(message, context) ? null : inMessages(message)) };
}
