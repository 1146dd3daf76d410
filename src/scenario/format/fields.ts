import * as z from "zod/mini";
import { MAX_NODE_ID } from "../../model/nodeSet";
import { RULE_IDS } from "../../model/ruleIds";
import { LIMITS } from "../limits";

export const between = (low: number, high: number): z.ZodMiniNumberFormat => z.int().check(z.gte(low), z.lte(high));
export const text = (maxLength: number): z.ZodMiniString<string> => z.string().check(z.maxLength(maxLength));

export const nodeId = between(1, MAX_NODE_ID);
export const nodeIds = z.array(nodeId);
export const natural = between(0, LIMITS.number);
export const ordinal = between(1, LIMITS.number);
export const version = between(-LIMITS.number, LIMITS.number);
export const value = text(LIMITS.valueLength);
export const rulesOff = z.array(z.enum(RULE_IDS));

export const statePatch = z.partial(
  z.strictObject({
    term: natural,
    version,
    metadataVersion: version,
    lastCommittedConfiguration: nodeIds,
    lastAcceptedConfiguration: nodeIds,
    clusterManagerNode: z.nullable(nodeId),
    clusterUUIDKnown: z.boolean(),
    clusterUUIDCommitted: z.boolean(),
    value,
  }),
);

/** What any step may carry: a note for the reader, and its time in milliseconds on the autopilot's clock. */
const annotations = { note: z.optional(text(LIMITS.noteLength)), at: z.optional(natural) };

export function stepKind<const Kind extends string, const Shape extends z.core.$ZodShape>(
  kind: Kind,
  shape: Shape,
): z.ZodMiniObject<{ kind: z.ZodMiniLiteral<Kind> } & Shape & typeof annotations, z.core.$strict> {
  return z.strictObject({ kind: z.literal(kind), ...shape, ...annotations });
}
