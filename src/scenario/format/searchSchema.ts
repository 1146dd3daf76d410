import * as z from "zod/mini";
import { SEARCH_LIMITS } from "../limits";
import { between, natural, nodeIds, propertyName, value } from "./fields";
import { goalSchema } from "./goalSchema";

/** The bounds of a search, and what it looks for: a `goal`, or else a violation of one of `properties`. */
export const searchSchema = z.partial(
  z.strictObject({
    maxTerm: between(0, SEARCH_LIMITS.maxTerm),
    maxVersion: between(0, SEARCH_LIMITS.maxVersion),
    values: z.array(value).check(z.maxLength(SEARCH_LIMITS.values)),
    configurations: z.array(nodeIds).check(z.maxLength(SEARCH_LIMITS.configurations)),
    restarts: z.boolean(),
    maxMessages: natural,
    properties: z.array(propertyName).check(z.minLength(1), z.maxLength(SEARCH_LIMITS.properties)),
    goal: goalSchema,
  }),
);
