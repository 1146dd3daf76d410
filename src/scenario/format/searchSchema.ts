import * as z from "zod/mini";
import { PROPERTY_IDS } from "../../properties/catalogue";
import { natural, nodeIds, value } from "./fields";

/** The bounds of a search. The checker chooses any that are left out. */
export const searchSchema = z.partial(
  z.strictObject({
    maxTerm: natural,
    maxVersion: natural,
    values: z.array(value),
    configurations: z.array(nodeIds),
    restarts: z.boolean(),
    maxMessages: natural,
    properties: z.array(z.enum(PROPERTY_IDS)),
  }),
);
