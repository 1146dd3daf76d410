import * as z from "zod/mini";
import { LIMITS } from "../limits";
import { between, condition, nodeId, nodeIds, ordinal, propertyName, value } from "./fields";

/** In one goal. The search keeps a bit for each. */
export const MAX_CONDITIONS = 20;
const MAX_NESTING = 4;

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
  z.strictObject({ kind: z.literal("violated"), property: z.optional(propertyName) }),
  z.strictObject({ kind: z.literal("where"), holds: condition }),
] as const;

type WrittenGoal =
  | z.infer<(typeof conditions)[number]>
  | { kind: "not"; goal: WrittenGoal }
  | { kind: "all"; goals: WrittenGoal[] }
  | { kind: "any"; goals: WrittenGoal[] };

function sizeOf(goal: WrittenGoal): number {
  if (goal.kind === "not") return sizeOf(goal.goal);
  return "goals" in goal ? goal.goals.reduce((size, part) => size + sizeOf(part), 0) : 1;
}

function nested(depth: number): z.ZodMiniType<WrittenGoal> {
  if (depth === 0) return z.discriminatedUnion("kind", conditions);
  const goal = nested(depth - 1);
  const goals = z.array(goal).check(z.minLength(1), z.maxLength(MAX_CONDITIONS));
  return z.discriminatedUnion("kind", [
    ...conditions,
    z.strictObject({ kind: z.literal("not"), goal }),
    z.strictObject({ kind: z.literal("all"), goals }),
    z.strictObject({ kind: z.literal("any"), goals }),
  ]);
}

/** Something that is true or false of one cluster: what a search looks for, or a task asks for. */
export const goalSchema = nested(MAX_NESTING).check(
  z.refine((goal) => sizeOf(goal) <= MAX_CONDITIONS, `a goal can have ${MAX_CONDITIONS} conditions in all.`),
);
