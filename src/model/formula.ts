import { has, type NodeSet } from "./nodeSet";

const RELATIONS = {
  "=": (a, b) => a === b,
  "≠": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "≤": (a, b) => a <= b,
  "∈": (id, set) => has(set as NodeSet, id),
  "∉": (id, set) => !has(set as NodeSet, id),
} satisfies Record<string, (a: number, b: number) => boolean>;

const CONNECTIVES = {
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  implies: (a, b) => !a || b,
} satisfies Record<string, (a: boolean, b: boolean) => boolean>;

type Comparison<Variable> = readonly [Variable, keyof typeof RELATIONS, Variable];

/** A condition as data, so that the one that is decided is the one that is printed. */
export type Formula<Variable extends string> =
  Comparison<Variable> | readonly [Formula<Variable>, keyof typeof CONNECTIVES, Formula<Variable>];

export const isComparison = <Variable extends string>(formula: Formula<Variable>): formula is Comparison<Variable> =>
  typeof formula[0] === "string";

export function isTrue<Variable extends string>(
  formula: Formula<Variable>,
  values: Partial<Record<Variable, number>>,
): boolean {
  if (!isComparison(formula)) return CONNECTIVES[formula[1]](isTrue(formula[0], values), isTrue(formula[2], values));
  const [left, right] = [values[formula[0]], values[formula[2]]];
  if (left === undefined || right === undefined) throw new RangeError(`${formula.join(" ")} lacks a value`);
  return RELATIONS[formula[1]](left, right);
}
