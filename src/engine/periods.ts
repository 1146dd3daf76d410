import type { Cluster } from "../model/cluster";
import { setOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import { electionPeriod, type Period, publicationPeriod } from "../model/periods";
import { type Hypothesis, hypothesesOf, type PeriodStart } from "../properties/hypotheses";
import type { StepFor } from "./dispatch";

export interface OpenPeriod extends Period {
  readonly beganAt: number;
  readonly start: Cluster;
  readonly hypotheses: readonly Hypothesis[];
}

/** The period that is open after step number `index`. A new one takes the place of any other. */
export function periodAfter(
  params: Params,
  start: PeriodStart,
  step: StepFor<"periods">,
  index: number,
): OpenPeriod | null {
  const { cluster } = start;
  const opened = (period: Period): OpenPeriod => ({
    ...period,
    beganAt: index,
    start: cluster,
    hypotheses: hypothesesOf(params, start, period),
  });
  switch (step.kind) {
    case "beginElection":
      return opened(electionPeriod(cluster, step.node, step.term, setOf(step.voters)));
    case "beginPublication":
      return opened(publicationPeriod(cluster, step.node, setOf(step.voters)));
    case "endPeriod":
      return null;
  }
}
