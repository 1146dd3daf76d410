// In the package, declarations made from the published JSON Schema take this file's place, so that users need no zod.
export type { Scenario, Step } from "../scenario/scenario";
