import type { Frame } from "../engine/frame";
import { collectorOf, roundOf } from "../engine/preVoting/collector";
import { countingAtRest, preVotingAfter } from "../engine/preVoting/reducer";
import { frameAt, type Run } from "../engine/replay";
import { nodeOf } from "../model/cluster";
import type { NodeId } from "../model/nodeSet";
import { startElectionTerm } from "../model/preVote";
import type { Counting } from "../properties/preVoteTheorems";

/** A round at one step, as the pre-vote theorems see it. */
export interface RoundAt {
  readonly counting: Counting;
  readonly isAnswering: boolean;
  readonly number: number;
  /** Of the election that the round starts at this step, or would start now. */
  readonly term: number;
}

/** The requester's round that handles an answer at the frame's step; failing that, its newest. */
export function roundAt(run: Run, frame: Frame, requester: NodeId): RoundAt | null {
  const { step, outcome, cluster, collectors } = frame;
  const collector = collectorOf(collectors, requester);
  const term = startElectionTerm(nodeOf(cluster, requester).currentTerm, collector.maxTermSeen);
  if (step?.kind === "preVoteResponse" && step.node === requester && outcome.type === "answered") {
    const { counting } = preVotingAfter(run.params, frameAt(run, frame.index - 1), step);
    if (counting) return { counting, isAnswering: true, number: outcome.round, term };
  }
  const record = roundOf(collector);
  if (!record) return null;
  return { counting: countingAtRest(run.params, frame, record), isAnswering: false, number: record.number, term };
}
