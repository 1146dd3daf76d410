import { idsOf, intersection, setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import type { ModelStep } from "../../model/steps";
import { advanceAll } from "../run/advance";
import { senderOf } from "../run/flights";
import type { Frame, OpenPeriod } from "../run/frame";
import { holdBack, isCut, type Network } from "../run/network";
import { isDelivery, type Step } from "../scenario";
import { walkFrom } from "./walk";
import { type DeadEnd, remainingVotes, wayToGoal } from "./witness";

export type Finish = { readonly type: "way"; readonly steps: readonly Step[] } | DeadEnd;

/** The model knows no faults, so the steps that undo those in the way are part of no execution and spoil none. */
function repairsFor(network: Network, steps: readonly ModelStep[]): Step[] {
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
  const way = wayToGoal(walkFrom(params, period, cluster), period.start);
  if (way.type === "deadEnd" || !way.steps.some(isHeldBack)) return way;
  const around = wayToGoal(walkFrom(params, period, cluster, isHeldBack), period.start);
  return around.type === "way" ? around : { type: "way", steps: [...repairsFor(network, way.steps), ...way.steps] };
}

/** Goes on from the goal until c has counted all of Q that it can. Repairs for that only when nothing else is left. */
export function concludePeriod(params: Params, frame: Frame, period: OpenPeriod): Finish {
  const way = finishPeriod(params, frame, period);
  if (way.type === "deadEnd") return way;
  const atGoal = advanceAll(params, frame, way.steps);
  const steps = [
    ...way.steps,
    ...remainingVotes(walkFrom(params, period, atGoal.cluster, heldBackIn(atGoal)), period.start),
  ];
  if (steps.length > 0) return { type: "way", steps };
  const held = remainingVotes(walkFrom(params, period, frame.cluster), period.start);
  return { type: "way", steps: [...repairsFor(frame.network, held), ...held] };
}
