import * as z from "zod/mini";
import { PROPERTY_IDS } from "../../properties/catalogue";
import { LIMITS } from "../limits";
import { between, nodeId, nodeIds, ordinal, value } from "./fields";

const MAX_CONDITIONS = 20;

/** Left out, these mean any node and any value. */
const node = z.optional(nodeId);
const someValue = z.optional(value);

const conditions = [
  z.strictObject({ kind: z.literal("leads"), node, term: z.optional(ordinal) }),
  z.strictObject({ kind: z.literal("leaders"), count: between(1, LIMITS.nodes) }),
  z.strictObject({ kind: z.literal("inTerm"), node, term: ordinal }),
  z.strictObject({ kind: z.literal("accepted"), node, value: someValue }),
  z.strictObject({ kind: z.literal("committed"), value: someValue }),
  z.strictObject({ kind: z.literal("voters"), voters: nodeIds.check(z.minLength(1)) }),
  z.strictObject({ kind: z.literal("lost"), value: someValue }),
  z.strictObject({ kind: z.literal("violated"), property: z.optional(z.enum(PROPERTY_IDS)) }),
] as const;

/** Something that is true or false of one cluster: what a search looks for, or a task asks for. */
export const goalSchema = z.discriminatedUnion("kind", [
  ...conditions,
  z.strictObject({
    kind: z.literal("all"),
    goals: z.array(z.discriminatedUnion("kind", conditions)).check(z.minLength(1), z.maxLength(MAX_CONDITIONS)),
  }),
]);
