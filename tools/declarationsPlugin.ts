import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import type { Plugin } from "vite";

const FOOTER = `
type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;
export type Scenario = DeepReadonly<ScenarioFile>;
export type Step = Scenario["steps"][number];
`;

/** Adds the library's type declarations to its build: its API as written, and a scenario as its JSON Schema has it. */
export const declarationsPlugin: Plugin = {
  name: "declarations",
  async generateBundle() {
    const schema = { ...JSON.parse(readFileSync("public/scenario.schema.json", "utf8")), title: "ScenarioFile" };
    const scenario = await compile(schema, "ScenarioFile", { bannerComment: "", ignoreMinAndMaxItems: true });
    this.emitFile({ type: "asset", fileName: "scenario.d.ts", source: scenario + FOOTER });
    this.emitFile({ type: "asset", fileName: "zenscope.d.ts", source: readFileSync("src/library/api.ts") });
  },
};
