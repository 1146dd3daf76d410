import { getOrCompute, memoized } from "../collections/maps";
import { CLUSTER_SCOPE, MESSAGE_LISTS } from "../expressions/cluster";
import type { Expression } from "../expressions/compile";
import { TooMuchWork } from "../expressions/errors";
import { type Change, type Check, stillTrue } from "../expressions/incremental";
import { EXPRESSION_LIMITS } from "../expressions/limits";
import { type NodeField, nodeFieldsRead } from "../expressions/nodeFields";
import { sizeOfTerm } from "../expressions/term";
import type { Type } from "../expressions/types";
import type { CoordinationState } from "../model/coordinationState";
import type { Message } from "../model/messages";
import type { Invariant } from "../model/params";
import type { PropertyName } from "./catalogue";
import { expressionOf, witnessFor } from "./invariants";
import type { Violation } from "./violation";

/** The first `length` of `items`. The frames of a run share one array, which is only ever appended to. */
interface Prefix {
  readonly items: Message[];
  readonly length: number;
}

/** What the next check of a scenario's own invariants starts from. */
interface InvariantCache {
  readonly nodes: readonly CoordinationState[];
  /** In the order of `MESSAGE_LISTS`. */
  readonly messages: readonly Prefix[];
  /** The operations that the invariants have taken so far. */
  readonly work: number;
}

export interface Findings {
  /** The built-in properties in the catalogue's order, then the scenario's own invariants. */
  readonly violations: readonly Violation[];
  /** Its invariants that took too much work, each with the step from which nothing is known of it. */
  readonly unchecked?: readonly { readonly property: PropertyName; readonly since: number }[];
  /** Only where the scenario has invariants. */
  readonly invariantCache?: InvariantCache;
}

const itemsOf = ({ items, length }: Prefix): Message[] => (items.length === length ? items : items.slice(0, length));

function appended(prefix: Prefix, message: Message): Prefix {
  const items = itemsOf(prefix);
  return { items, length: items.push(message) };
}

interface Plan {
  readonly size: number;
  readonly fields: readonly NodeField[];
  /** By the lists that have changed. */
  readonly checks: Map<string, Check>;
}

const planOf = memoized(
  (expression: Expression): Plan => ({
    size: sizeOfTerm(expression.root),
    fields: nodeFieldsRead(expression),
    checks: new Map(),
  }),
);

/** What one accepted step did to the lists. */
interface StepChange {
  readonly node: CoordinationState;
  readonly added: Message | null;
}

/** The changes that an expression can see, and how to check it if it was true before them. */
function deltaOf(
  expression: Expression,
  { nodes }: InvariantCache,
  { node, added }: StepChange,
): { changes: Map<Type, Change>; check: Check } {
  const { fields, checks } = planOf(expression);
  const old = nodes.find(({ localNode }) => localNode === node.localNode);
  const list = MESSAGE_LISTS.find(([name, kind]) => kind === added?.kind && expression.names.has(name))?.[0];
  const isNodeChanged = fields.some((field) => node[field] !== old?.[field]);
  const changes = new Map<Type, Change>();
  if (isNodeChanged) changes.set(CLUSTER_SCOPE.nodes as Type, { now: node, old });
  if (list) changes.set(CLUSTER_SCOPE[list] as Type, { now: added });
  const check = getOrCompute(checks, `${isNodeChanged} ${list}`, () => stillTrue(expression.root, [...changes.keys()]));
  return { changes, check };
}

/** Adds a scenario's own invariants to an audit of the built-in properties. Before the first step there is no `taken`. */
export function withInvariants<Audit extends Findings>(
  invariants: readonly Invariant[] | undefined,
  audit: Audit,
  nodes: readonly CoordinationState[],
  taken?: { readonly before: Findings; readonly change: StepChange; readonly step: number },
): Audit {
  if (!invariants?.length) return audit;
  const { before, change, step = 0 } = taken ?? {};
  const cache = before?.invariantCache;
  const messages = MESSAGE_LISTS.map(([, kind], at) => {
    const prefix = cache?.messages[at] ?? { items: [], length: 0 };
    return change?.added?.kind === kind ? appended(prefix, change.added) : { ...prefix, items: itemsOf(prefix) };
  });
  const values = [nodes, ...messages.map(({ items }) => items)];
  let work = cache?.work ?? 0;

  function violationOf(invariant: Invariant): Violation | undefined {
    if (work > EXPRESSION_LIMITS.runWork) throw new TooMuchWork();
    const expression = expressionOf(invariant);
    const known = before?.violations.find(({ property }) => property === invariant.name);
    const delta = cache && change && deltaOf(expression, cache, change);
    if (delta?.changes.size === 0) return known;
    const at = { values, workLeft: EXPRESSION_LIMITS.work, changes: delta?.changes ?? new Map() };
    try {
      if (delta && !known ? delta.check(at) : expression.root.compute(at)) return undefined;
      const witness = witnessFor(expression, at);
      return { property: invariant.name, witness, position: null, since: known?.since ?? step };
    } finally {
      work += planOf(expression).size + EXPRESSION_LIMITS.work - at.workLeft;
    }
  }

  let { violations } = audit;
  let unchecked = before?.unchecked ?? [];
  for (const invariant of invariants) {
    if (unchecked.some(({ property }) => property === invariant.name)) continue;
    try {
      const violation = violationOf(invariant);
      if (violation) violations = [...violations, violation];
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      unchecked = [...unchecked, { property: invariant.name, since: step }];
    }
  }
  return { ...audit, violations, unchecked, invariantCache: { nodes, messages, work } };
}
