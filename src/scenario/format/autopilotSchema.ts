import * as z from "zod/mini";
import { natural, nodeId, nodeIds, stepKind, value } from "./fields";

/** What a server does around the model. These steps only annotate a run. */
export const serverStepKinds = [
  stepKind("setExclusions", { nodes: nodeIds }),
  stepKind("clientReply", { node: nodeId, value, outcome: z.enum(["acknowledged", "failed", "noLeader"]) }),
] as const;

export const autopilotSchema = z.strictObject({ seed: natural });
