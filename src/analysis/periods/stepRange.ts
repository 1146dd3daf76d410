import type { Frame } from "../../engine/frame";
import { voteCollectionOf } from "../../engine/progress/witness";
import { frameAt, type Run } from "../../engine/replay";
import type { Accepted } from "../../model/attempt";
import { type Cluster, highestTerm } from "../../model/cluster";
import { idsOf, type NodeId, withoutId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { electionPeriod, type Period, publicationPeriod, type RestrictionId, restrictionOf } from "../../model/periods";
import { currentPublication, isQuorumOfAll, requiredQuorums } from "../../properties/hypotheses";
import { unmetCount, withSuitableVoters } from "./proposal";

/** One choice of c, t and Q, held against a range of steps. */
export interface PeriodFit {
  readonly period: Period;
  /** The first step that the period excludes, whichever quorum Q is. */
  readonly firstRestricted: { readonly step: number; readonly rule: RestrictionId } | null;
  readonly reachesGoal: boolean;
  /** An election for a term that nobody enters. Any range without a new publication is nearly always one. */
  readonly isIdle: boolean;
}

export interface StepRangeVerdict {
  /** The election or publication under way that fits the range best, or lasts longest; an idle one if none is. */
  readonly best: PeriodFit;
  /** An idle election that fits, where `best` is spoiled. */
  readonly idle: PeriodFit | null;
}

type Taken = Accepted & { readonly step: number };

/** Q starts as every eligible node, and loses each member that a step disturbs for as long as a quorum is left. */
function fitPeriod(
  start: Cluster,
  taken: readonly Taken[],
  widest: Period,
): Pick<PeriodFit, "period" | "firstRestricted"> {
  const configurations = requiredQuorums(start, widest);
  let period = widest;
  for (const { node, input, step } of taken) {
    const rule = restrictionOf(period, node.localNode, input);
    if (!rule) continue;
    const narrower = { ...period, Q: withoutId(period.Q, node.localNode) };
    if (restrictionOf(narrower, node.localNode, input) || !isQuorumOfAll(configurations, narrower.Q)) {
      return { period, firstRestricted: { step, rule } };
    }
    period = narrower;
  }
  return { period, firstRestricted: null };
}

function campaignsIn(taken: readonly Taken[]): { readonly c: NodeId; readonly t: number }[] {
  const campaigns = taken.flatMap(({ input }) => {
    if (input.kind === "startJoin") return { c: input.candidate, t: input.term };
    return input.kind === "join" ? { c: input.message.to, t: input.message.term } : [];
  });
  return [...new Map(campaigns.map((campaign) => [`${campaign.c} ${campaign.t}`, campaign])).values()];
}

function bestOf(params: Params, start: Frame, fits: readonly PeriodFit[]): PeriodFit | undefined {
  const lasts = ({ firstRestricted }: PeriodFit): number => firstRestricted?.step ?? Number.MAX_SAFE_INTEGER;
  return fits.toSorted(
    (a, b) =>
      lasts(b) - lasts(a) ||
      Number(b.reachesGoal) - Number(a.reachesGoal) ||
      unmetCount(params, start, a.period) - unmetCount(params, start, b.period),
  )[0];
}

/** Whether steps `first` to `last` are a stable period for some c, t and quorum Q. Refused steps are no part of it. */
export function judgeStepRange(run: Run, first: number, last: number): StepRangeVerdict {
  const { params } = run;
  const before = frameAt(run, first - 1);
  const start = before.cluster;
  const end = frameAt(run, last).cluster;
  const taken = run.frames
    .slice(first, last + 1)
    .flatMap(({ outcome, index }) => (outcome.type === "accepted" ? { ...outcome, step: index } : []));
  const read = (widest: Period, isIdle: boolean): PeriodFit => {
    const { period, firstRestricted } = fitPeriod(start, taken, widest);
    const collection = voteCollectionOf(period, start);
    const reachesGoal =
      !firstRestricted && collection !== null && !collection.isDecided(start) && collection.isDecided(end);
    return { period: withSuitableVoters(params, before, period), firstRestricted, reachesGoal, isIdle };
  };
  const leaders = start.nodes.filter(
    ({ localNode, electionWon }) => electionWon && currentPublication(start, localNode),
  );
  const underWay = [
    ...campaignsIn(taken).map(({ c, t }) => electionPeriod(start, c, t, params.eligible)),
    ...leaders.map(({ localNode }) => publicationPeriod(start, localNode, params.eligible)),
  ].map((period) => read(period, false));
  const unusedTerm = 1 + taken.reduce((term, { node }) => Math.max(term, node.currentTerm), highestTerm(start));
  const idles = idsOf(params.nodes).map((c) => read(electionPeriod(start, c, unusedTerm, params.eligible), true));
  const idle = bestOf(params, before, idles) as PeriodFit;
  const best = bestOf(params, before, underWay) ?? idle;
  return { best, idle: best.firstRestricted && !idle.firstRestricted ? idle : null };
}
