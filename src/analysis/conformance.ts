import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import { scanFrames } from "../engine/scanFrames";
import type { Accepted } from "../model/attempt";
import type { Step } from "../scenario/scenario";
import { isAllClear } from "./brokenProperties";

export type Disagreement = NonNullable<Step["server"]>;

/** The node leads after a vote, or commits on an acknowledgement. */
export const reachesQuorum = ({ input, node, sent }: Accepted): boolean =>
  input.kind === "join" ? node.electionWon : sent?.kind === "applyCommit";

/** What the server did with a logged call, if the model does otherwise in this frame. An edit of the run can end that. */
export function disagreementAt({ step, outcome }: Frame): Disagreement | null {
  const server = step?.server;
  if (!server) return null;
  const accepted = outcome.type === "accepted" ? outcome : null;
  const differs: Record<Disagreement, boolean> = {
    accepted: outcome.type === "refused",
    refused: outcome.type !== "refused",
    quorum: !accepted || !reachesQuorum(accepted),
    noQuorum: !accepted || reachesQuorum(accepted),
    earlierTerm: !accepted || accepted.node.currentTerm > 0,
  };
  return differs[server] ? server : null;
}

export const disagreementsIn = ({ frames }: Run): Frame[] => frames.filter(disagreementAt);

/** Among the frames up to an index. */
export const firstDisagreement = scanFrames<Frame | null>(
  null,
  (first, frame) => first ?? (disagreementAt(frame) && frame),
);

/** Up to this frame nothing is broken, and the model did as the servers did. */
export const isClean = (run: Run, frame: Frame): boolean => isAllClear(frame) && !firstDisagreement(run, frame.index);
