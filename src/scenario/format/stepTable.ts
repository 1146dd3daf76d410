import * as z from "zod/mini";
import { getOrCompute } from "../../collections/maps";
import type { Step } from "../scenario";

/**
 * Steps as columns, which compress well: the shapes (a kind and its fields), each step's shape, and each field's
 * values in order of use. Any kind and any field fits, so the format can grow.
 */
const stepTable = z.tuple([
  z.array(z.array(z.string())),
  z.array(z.number()),
  z.record(z.string(), z.array(z.unknown())),
]);

/** These rise through a run, so each is stored as its difference from the one before. */
const RISING_FIELDS: ReadonlySet<string> = new Set(["term", "version", "round", "at", "line", "time"]);

function differences(values: readonly unknown[]): number[] {
  return values.map((value, at) => Number(value) - Number(values[at - 1] ?? 0));
}

function runningTotals(values: readonly unknown[]): number[] {
  let total = 0;
  return values.map((value) => {
    total += typeof value === "number" ? value : Number.NaN;
    return total;
  });
}

export function packSteps(steps: readonly Step[]): z.infer<typeof stepTable> {
  const shapes = new Map<string, number>();
  const columns: Record<string, unknown[]> = {};
  // A live run is packed again at every autosave, so this makes no arrays or objects for a step.
  const order = steps.map((step) => {
    let shape: string = step.kind;
    for (const name in step) {
      const value = step[name as keyof Step];
      if (name === "kind" || value === undefined) continue;
      columns[name] ??= [];
      columns[name].push(value);
      shape += `,${name}`;
    }
    return getOrCompute(shapes, shape, () => shapes.size);
  });
  for (const name of RISING_FIELDS) if (columns[name]) columns[name] = differences(columns[name]);
  return [[...shapes.keys()].map((shape) => shape.split(",")), order, columns];
}

/** Null for anything that `packSteps` cannot have made. The steps themselves are still to be validated. */
export function unpackSteps(packed: unknown): unknown[] | null {
  if (!z.validate(stepTable, packed)) return null;
  const [shapes, order, stored] = packed;
  const columns = new Map(
    Object.entries(stored).map(([name, values]) => [
      name,
      (RISING_FIELDS.has(name) ? runningTotals(values) : values).values(),
    ]),
  );
  const steps: unknown[] = [];
  for (const position of order) {
    const [kind, ...fields] = shapes[position] ?? [];
    const entries = fields.map((name) => [name, columns.get(name)?.next().value] as const);
    if (kind === undefined || entries.some(([, value]) => value === undefined)) return null;
    steps.push({ kind, ...Object.fromEntries(entries) });
  }
  return [...columns.values()].every((column) => column.next().done) ? steps : null;
}
