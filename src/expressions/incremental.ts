// Incremental checking: a condition that was true is computed again only for the elements that a step has changed.
import { TooMuchWork } from "./errors";
import { type Environment, sizeOfTerm, type Term } from "./term";
import { NODE, type Type } from "./types";

/** A list's one element that is new, or that has replaced `old`. */
export interface Change {
  readonly now: unknown;
  readonly old?: unknown;
}

/** An environment after a step. Each list of a scope has a type of its own, by which its change is found. */
export interface Delta extends Environment {
  readonly changes: ReadonlyMap<Type, Change>;
}

export type Check = (at: Delta) => boolean;

const ALWAYS: Check = () => true;
const NEVER: Check = () => false;

const reads = (term: Term, lists: readonly Type[]): boolean =>
  lists.includes(term.type) || term.parts.some((part) => reads(part, lists));

/** Runs `check` with a method's parameter bound to an element, at the price that the method itself pays. */
function forElement({ parts, slot = 0 }: Term, check: Check): (at: Delta, element: unknown) => boolean {
  const cost = sizeOfTerm(parts[1] as Term);
  return (at, element) => {
    at.workLeft -= cost;
    if (at.workLeft < 0) throw new TooMuchWork();
    at.values[slot] = element;
    return check(at);
  };
}

/** The list and the body of a method that is called on one of the scope's lists. */
const onScopeList = ({ slot, parts }: Term): readonly [Term, Term] | [] =>
  slot !== undefined && parts[0]?.operation === "name" ? (parts as [Term, Term]) : [];

/** True only if the term has the value that it had before the step. */
function isUnchanged(term: Term, changed: readonly Type[]): Check {
  if (!reads(term, changed)) return ALWAYS;
  const method = term.field === "length" ? (term.parts[0] as Term) : term;
  const [list, body] = onScopeList(method);
  if (list && body && !term.type.element && !reads(body, changed)) {
    const holds = forElement(method, body.compute as Check);
    const ifAbsent = method.operation === "every";
    return (at) => {
      const { now, old } = at.changes.get(list.type) as Change;
      return holds(at, now) === (old ? holds(at, old) : ifAbsent);
    };
  }
  if (method.operation === "name") return method === term ? NEVER : (at) => Boolean(at.changes.get(method.type)?.old);
  if (method.slot !== undefined) return NEVER;
  const [a = ALWAYS, b = ALWAYS, c = ALWAYS] = term.parts.map((part) => isUnchanged(part, changed));
  return (at) => a(at) && b(at) && c(at);
}

/** The truth of a term that was true before a step that changed these lists. */
export function stillTrue(term: Term, changed: readonly Type[]): Check {
  if (!reads(term, changed)) return ALWAYS;
  const [left, right] = term.parts as [Term, Term];
  if (term.operation === "&&") {
    const [a, b] = [stillTrue(left, changed), stillTrue(right, changed)];
    return (at) => a(at) && b(at);
  }
  if (term.operation === "||" && !reads(left, changed)) {
    const b = stillTrue(right, changed);
    return (at) => Boolean(left.compute(at)) || b(at);
  }
  const [list, body] = onScopeList(term);
  if (list && body && term.operation === "every") {
    const holds = forElement(term, body.compute as Check);
    const ofOld = stillTrue(body, changed);
    const stillHolds = forElement(term, ofOld);
    return (at) => {
      const now = at.changes.get(list.type)?.now;
      if (now && !holds(at, now)) return false;
      return ofOld === ALWAYS || (list.compute(at) as unknown[]).every((it) => it === now || stillHolds(at, it));
    };
  }
  // Lists of messages only grow.
  if (list && body && list.type.element !== NODE && !reads(body, changed)) return ALWAYS;
  const isSame = isUnchanged(term, changed);
  return (at) => isSame(at) || Boolean(term.compute(at));
}
