import fc from "fast-check";
import * as z from "zod/mini";
import { randomEdits } from "../expressions/randomEdits.testing";
import { Random } from "../random/random";
import { stepSchema } from "./format/stepSchema";
import { validateScenario } from "./format/validate";
import { newScenario, plainCluster, type Scenario } from "./scenario";

type Schema = z.core.JSONSchema.JSONSchema;

const SIZE = 5;
const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom(...'"\\\n,', "\ud800")),
});

/** Values that fit a schema, so that every new kind and field of a step is covered without being listed here. */
function fitting(schema: Schema): fc.Arbitrary<unknown> {
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return fc.oneof(...choices.map(fitting));
  if (schema.const !== undefined || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  switch (schema.type) {
    case "object": {
      const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [name, fitting(field as Schema)]);
      return fc.record<Record<string, unknown>>(Object.fromEntries(fields), {
        requiredKeys: schema.required ?? [],
        noNullPrototype: true,
      });
    }
    case "array":
      return fc.array(fitting(schema.items as Schema), { minLength: schema.minItems ?? 0, maxLength: 4 });
    case "integer": {
      const { minimum = 0, maximum = 0 } = schema;
      // A small upper bound marks a node's id.
      return fc.bigInt(BigInt(minimum), BigInt(maximum < 100 ? Math.min(SIZE, maximum) : maximum)).map(Number);
    }
    case "string":
      return anyText;
    case "boolean":
      return fc.boolean();
    default:
      return fc.constant(null);
  }
}

const anyStep = fitting(z.toJSONSchema(stepSchema) as Schema).filter((step) => z.validate(stepSchema, step));

const anyEdits = fc.nat().map((seed) => (seed % 3 === 0 ? {} : { rules: randomEdits(new Random(seed)) }));

/** Well-formed scenarios with steps of every kind, most of which would be refused. */
export const anyScenario: fc.Arbitrary<Scenario> = fc
  .record({
    title: anyText,
    steps: fc.array(anyStep, { maxLength: 30 }),
    other: fc.array(anyStep),
    shared: fc.nat(),
    edits: anyEdits,
    otherEdits: anyEdits,
  })
  .map(({ title, steps, other, shared, edits, otherEdits }) =>
    validateScenario({
      ...newScenario({ ...plainCluster(SIZE), ...edits }, [], title),
      steps,
      branches: [{ name: "Other", sharedSteps: shared % (steps.length + 1), steps: other, ...otherEdits }],
    }),
  );
