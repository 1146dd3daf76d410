import type { Environment, Term } from "./term";
import type { Type } from "./types";

/** An element of a list that an expression's value rests on. */
export interface Evidence {
  readonly type: Type;
  readonly value: unknown;
}

/** Past this many, more marks say nothing more. */
const MOST = 50;

function ofMethod(term: Term, slot: number, at: Environment): Evidence[] {
  const [list, body] = term.parts as [Term, Term];
  const type = list.type.element as Type;
  const bodyAt = (value: unknown): unknown => {
    at.values[slot] = value;
    return body.compute(at);
  };
  const result = term.compute(at);
  if (term.operation === "filter") return (result as unknown[]).slice(0, MOST).map((value) => ({ type, value }));
  const elements = list.compute(at) as unknown[];
  // A true `every` or a false `some` rests on all elements alike.
  if (result === (term.operation === "every")) return elements.slice(0, MOST).map((value) => ({ type, value }));
  const value = elements.find((element) => bodyAt(element) === result);
  return [{ type, value }, ...evidenceOf(body, at)];
}

/** The elements that decide a term's value: the one that fails an `every`, meets a `some`, or those that a filter keeps. */
export function evidenceOf(term: Term, at: Environment): Evidence[] {
  if (term.slot !== undefined) return ofMethod(term, term.slot, at);
  const { operation, parts } = term;
  if (operation === "?:") {
    const [test, ifTrue, ifFalse] = parts as [Term, Term, Term];
    return evidenceOf(test.compute(at) ? ifTrue : ifFalse, at);
  }
  // One false side decides an `&&`, and one true side an `||`.
  const isLogical = operation === "&&" || operation === "||";
  const decisive = isLogical && parts.find((part) => part.compute(at) === (operation === "||"));
  return (decisive ? [decisive] : parts).flatMap((part) => evidenceOf(part, at));
}
