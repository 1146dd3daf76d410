import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { scenarioSchema } from "./scenarioSchema";
import { stepSchema } from "./stepSchema";

const MANUAL = readFileSync("docs/format.md", "utf8");

// `npx vitest run --update` writes it again.
test("the published JSON Schema is current", () => {
  const schema = { title: "A ZenScope scenario", ...z.toJSONSchema(scenarioSchema, { reused: "ref" }) };
  return expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../../public/scenario.schema.json");
});

test("the manual has a row for every kind of step", () => {
  for (const { shape } of stepSchema.def.options) expect(MANUAL).toContain(`\n| \`${shape.kind.def.values[0]}\` `);
});
