import { advanceAll } from "../../engine/advance";
import type { Frame } from "../../engine/frame";
import { holdBack, isCut, type Network } from "../../engine/network";
import type { OpenPeriod } from "../../engine/periods";
import { trialFrom } from "../../engine/progress/trial";
import { type DeadEnd, remainingVotes, witnessFrom } from "../../engine/progress/witness";
import { senderOf } from "../../engine/traffic";
import { idsOf, intersection, setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import type { ModelStep } from "../../model/steps";
import { isDelivery, type Step } from "../../scenario/scenario";

export type Finish = { readonly type: "witness"; readonly steps: readonly Step[] } | DeadEnd;

/** The model knows no faults, so the steps that undo those in the way are part of no execution and spoil none. */
export function repairsFor(network: Network, steps: readonly ModelStep[]): Step[] {
  const stopped = idsOf(intersection(network.stopped, setOf(steps.map(({ node }) => node))));
  const crossesCut = steps.some((step) => isDelivery(step) && isCut(network, senderOf(step), step.node));
  return [
    ...stopped.map((node): Step => ({ kind: "start", node })),
    ...(crossesCut ? [{ kind: "heal" } as const] : []),
  ];
}

const heldBackIn =
  ({ network }: Frame) =>
  (step: ModelStep): boolean =>
    isDelivery(step) && holdBack(network, senderOf(step), step.node) !== null;

/** The steps that bring an open period to its goal. Stopped nodes and cut links are repaired only if they must be. */
export function finishPeriod(params: Params, frame: Frame, period: OpenPeriod): Finish {
  const { cluster, network } = frame;
  const isHeldBack = heldBackIn(frame);
  const witness = witnessFrom(trialFrom(params, period, cluster), period.start);
  if (witness.type === "deadEnd" || !witness.steps.some(isHeldBack)) return witness;
  const around = witnessFrom(trialFrom(params, period, cluster, isHeldBack), period.start);
  return around.type === "witness"
    ? around
    : { type: "witness", steps: [...repairsFor(network, witness.steps), ...witness.steps] };
}

/** Goes on from the goal until c has counted all of Q that it can. Repairs for that only when nothing else is left. */
export function concludePeriod(params: Params, frame: Frame, period: OpenPeriod): Finish {
  const witness = finishPeriod(params, frame, period);
  if (witness.type === "deadEnd") return witness;
  const atGoal = advanceAll(params, frame, witness.steps);
  const steps = [
    ...witness.steps,
    ...remainingVotes(trialFrom(params, period, atGoal.cluster, heldBackIn(atGoal)), period.start),
  ];
  if (steps.length > 0) return { type: "witness", steps };
  const held = remainingVotes(trialFrom(params, period, frame.cluster), period.start);
  return { type: "witness", steps: [...repairsFor(frame.network, held), ...held] };
}
