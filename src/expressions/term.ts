import type { Span } from "./errors";
import type { Type } from "./types";

/** The values of an expression's names while it is computed, and how much work it may still do. */
export interface Environment {
  readonly values: unknown[];
  workLeft: number;
}

/** A part of an expression, checked and ready to compute. */
export interface Term extends Span {
  /** The operator, helper or method; else "literal", "name", "field" or "?:". */
  readonly operation: string;
  readonly type: Type;
  /** For a method with an arrow function: the list, then the function's body. */
  readonly parts: readonly Term[];
  /** Where among the `values` a method puts the element that its function is given. */
  readonly slot?: number;
  /** The field that it reads. */
  readonly field?: string;
  readonly compute: (environment: Environment) => unknown;
}

/** The operations in a term, each counted once. An arrow function is left out: it is paid for as it is called. */
export const sizeOfTerm = ({ parts, slot }: Term): number =>
  (slot === undefined ? parts : parts.slice(0, 1)).reduce((size, part) => size + sizeOfTerm(part), 1);

/** The most operations that computing a term can take. */
export function worstWork({ parts, slot }: Term): number {
  const [list, body] = parts;
  if (slot !== undefined && list && body) return 1 + worstWork(list) + (list.type.maxLength ?? 0) * worstWork(body);
  return parts.reduce((work, part) => work + worstWork(part), 1);
}
