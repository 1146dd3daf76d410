import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { shortened } from "../../scenario/text";
import { parse } from "./value.peggy";

/** Model values, strings and ranges are text; a set is a list; records, tuples and functions are maps. */
export type Value = string | number | boolean | readonly Value[] | ReadonlyMap<Value, Value>;

/** Throws an error that has a `location` in the text. */
export const parseValue = (text: string): Value => parse(text, { maxDepth: LIMITS.nesting }) as Value;

/** A tuple is a function of 1..n. */
export const tupleOf = (items: readonly Value[]): Value => new Map(items.map((item, index) => [index + 1, item]));

export function textOf(value: Value): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `{${value.map(textOf).join(", ")}}`;
  return `[${[...fieldsOf(value)].map(([key, field]) => `${textOf(key)} |-> ${textOf(field)}`).join(", ")}]`;
}

export function unexpected(value: Value | undefined, wanted: string): never {
  throw new InputError(
    `it has ${value === undefined ? "nothing" : shortened(textOf(value), 60)} in the place of ${wanted}`,
  );
}

export const integerOf = (value: Value | undefined): number =>
  typeof value === "number" && Number.isInteger(value) && Math.abs(value) <= LIMITS.number
    ? value
    : unexpected(value, "a term or version");

export const booleanOf = (value: Value | undefined): boolean =>
  typeof value === "boolean" ? value : unexpected(value, "TRUE or FALSE");

/** TLC prints some sets of numbers as a range. Only a range of nodes is ever needed member by member. */
export function membersOf(value: Value | undefined): readonly Value[] {
  if (Array.isArray(value)) return value;
  const range = typeof value === "string" ? /^(-?\d+)\.\.(-?\d+)$/.exec(value) : null;
  const [low, high] = [Number(range?.[1]), Number(range?.[2])];
  if (!range || high - low >= LIMITS.nodes) return unexpected(value, "a set");
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

export const fieldsOf = (value: Value | undefined): ReadonlyMap<Value, Value> =>
  value instanceof Map ? value : unexpected(value, "a function or record");
