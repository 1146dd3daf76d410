import * as z from "zod/mini";
import { LIMITS } from "../limits";
import { text } from "./fields";

export const lessonSchema = z.strictObject({
  summary: z.optional(text(LIMITS.noteLength)),
  hiddenTools: z.optional(z.array(z.enum(["search", "finish", "autopilot", "shortcuts", "rules", "cluster"]))),
});
