import { BOOLEAN, NUMBER, type Type } from "./types";

interface NumericOperator {
  readonly result: Type;
  readonly apply: (a: number, b: number) => number | boolean;
}

/** The binary operators that take two numbers. */
export const NUMERIC_OPERATORS: ReadonlyMap<string, NumericOperator> = new Map<string, NumericOperator>([
  ["+", { result: NUMBER, apply: (a, b) => a + b }],
  ["-", { result: NUMBER, apply: (a, b) => a - b }],
  ["*", { result: NUMBER, apply: (a, b) => a * b }],
  ["/", { result: NUMBER, apply: (a, b) => a / b }],
  ["<", { result: BOOLEAN, apply: (a, b) => a < b }],
  ["<=", { result: BOOLEAN, apply: (a, b) => a <= b }],
  [">", { result: BOOLEAN, apply: (a, b) => a > b }],
  [">=", { result: BOOLEAN, apply: (a, b) => a >= b }],
]);

/** What each operator of equality gives for equal values. The loose ones mean the strict ones. */
export const EQUALITY_OPERATORS: ReadonlyMap<string, boolean> = new Map([
  ["===", true],
  ["==", true],
  ["!==", false],
  ["!=", false],
]);

/** Slips, and the operator that was probably meant. */
export const MISSPELT_OPERATORS: ReadonlyMap<string, string> = new Map([
  ["=", "==="],
  ["=<", "<="],
  ["<>", "!=="],
  ["&", "&&"],
  ["and", "&&"],
  ["|", "||"],
  ["or", "||"],
]);
