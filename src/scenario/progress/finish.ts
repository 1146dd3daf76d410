import { idsOf, intersection, setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import type { ModelStep } from "../../model/steps";
import { senderOf } from "../run/flights";
import type { Frame, OpenPeriod } from "../run/frame";
import { holdBack, isCut, type Network } from "../run/network";
import { isDelivery, type Step } from "../scenario";
import { walkFrom } from "./walk";
import { type DeadEnd, wayToGoal } from "./witness";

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

/** The steps that bring an open period to its goal. Stopped nodes and cut links are repaired only if they must be. */
export function finishPeriod(params: Params, { cluster, network }: Frame, period: OpenPeriod): Finish {
  const isHeldBack = (step: ModelStep): boolean =>
    isDelivery(step) && holdBack(network, senderOf(step), step.node) !== null;
  const way = wayToGoal(walkFrom(params, period, cluster), period.start);
  if (way.type === "deadEnd" || !way.steps.some(isHeldBack)) return way;
  const around = wayToGoal(walkFrom(params, period, cluster, isHeldBack), period.start);
  return around.type === "way" ? around : { type: "way", steps: [...repairsFor(network, way.steps), ...way.steps] };
}
