import * as z from "zod/mini";
import { PROPERTY_IDS } from "../../properties/catalogue";
import { LIMITS } from "../limits";
import { autopilotSchema } from "./autopilotSchema";
import { natural, nodeId, nodeIds, rulesOff, statePatch, text } from "./fields";
import { lessonSchema } from "./lessonSchema";
import { searchSchema } from "./searchSchema";
import { stepSchema } from "./stepSchema";

export const FORMAT_VERSION = 1;
export const FORMAT = `zenscope/${FORMAT_VERSION}` as const;

const name = text(LIMITS.nameLength);
const steps = z.array(stepSchema);
/** The property that a branch is about, where its run breaks several. */
const studied = z.optional(z.enum(PROPERTY_IDS));

const nodeSchema = z.strictObject({
  id: nodeId,
  name: z.optional(name),
  eligible: z.optional(z.boolean()),
  state: z.optional(statePatch),
});

const clusterSchema = z.strictObject({
  nodes: z.array(nodeSchema).check(z.minLength(1), z.maxLength(LIMITS.nodes)),
  bootstrapConfigurations: z.array(nodeIds).check(z.maxLength(LIMITS.bootstrapConfigurations)),
  strategy: z.optional(
    z.union(
      [z.literal("default"), z.strictObject({ needsVoteOf: nodeId }), z.strictObject({ notExactlyVotes: natural })],
      'it must be "default", {"needsVoteOf": id} or {"notExactlyVotes": count}',
    ),
  ),
  rulesOff: z.optional(rulesOff),
});

/**
 * Another future: the first `sharedSteps` of the open branch, or of the earlier one that it `follows`, then its own.
 * Without `rulesOff`, the cluster's.
 */
const branchSchema = z.strictObject({
  name,
  follows: z.optional(name),
  sharedSteps: natural,
  steps,
  rulesOff: z.optional(rulesOff),
  studied,
});

export const scenarioSchema = z.strictObject({
  $schema: z.optional(text(LIMITS.titleLength)),
  format: z.literal(FORMAT),
  title: z.optional(text(LIMITS.titleLength)),
  cluster: clusterSchema,
  steps,
  studied,
  branch: z.optional(name),
  branches: z.optional(z.array(branchSchema).check(z.maxLength(LIMITS.branches))),
  search: z.optional(searchSchema),
  autopilot: z.optional(autopilotSchema),
  lesson: z.optional(lessonSchema),
});
