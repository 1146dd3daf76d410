import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { holdBack } from "../engine/network";
import type { Envelope } from "../engine/traffic";
import { attempt } from "../model/attempt";
import { highestTerm, nodeOf } from "../model/cluster";
import { isBootstrapped } from "../model/coordinationState";
import { difference, has, idsOf, type NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { Delivery, Step, StepOf } from "../scenario/scenario";
import { deliverabilityOf } from "./pendingMessages";

// Each shortcut only proposes ordinary steps, to be taken from the given frame.

/** Bootstraps each running, eligible node that can be, with the first configuration that names it. */
export function bootstrapAll(params: Params, frame: Frame): Step[] {
  return idsOf(difference(params.eligible, frame.network.stopped)).flatMap((node) => {
    const voters = params.initConfs.find((set) => has(set, node)) ?? params.initConfs[0];
    if (voters === undefined || isBootstrapped(nodeOf(frame.cluster, node))) return [];
    const step = { kind: "bootstrap", node, configuration: idsOf(voters) } as const;
    return attempt(params, frame.cluster, frame.period, step).type === "accepted" ? [step] : [];
  });
}

/** A request for votes in a term that every node can still enter: in a stable election, that period's. */
export function stand({ cluster, period }: Frame, node: NodeId): StepOf<"requestVotes"> {
  const term = period?.kind === "election" && period.c === node ? period.t : highestTerm(cluster) + 1;
  return { kind: "requestVotes", node, term };
}

/** As a real server does with a publication from a later term: join that term, then accept. Empty if that fails. */
export function catchUp(params: Params, frame: Frame, { delivery, from }: Envelope): Step[] {
  if (delivery.kind !== "publish" || holdBack(frame.network, from, delivery.node)) return [];
  if (delivery.term <= nodeOf(frame.cluster, delivery.node).currentTerm) return [];
  const join = { kind: "startJoin", node: delivery.node, candidate: from, term: delivery.term } as const;
  return advanceAll(params, frame, [join, delivery]).outcome.type === "accepted" ? [join, delivery] : [];
}

export function deliverWhile(
  params: Params,
  start: Frame,
  isWanted: (delivery: Delivery) => boolean,
  catchesUp: boolean,
): Step[] {
  const steps: Step[] = [];
  let frame = start;
  let waiting = [...start.traffic.inFlight.values()];
  for (let before = -1; steps.length > before; ) {
    before = steps.length;
    const queue = waiting;
    waiting = [];
    for (const envelope of queue) {
      if (!isWanted(envelope.delivery) || !frame.traffic.inFlight.has(envelope.id)) continue;
      const deliverability = deliverabilityOf(params, frame, envelope);
      const next = deliverability === "ready" ? [envelope.delivery] : catchesUp ? catchUp(params, frame, envelope) : [];
      if (next.length === 0 && deliverability !== "dead") waiting.push(envelope);
      for (const step of next) {
        frame = advance(params, frame, step);
        steps.push(step);
        queue.push(...frame.sentEnvelopes);
      }
    }
  }
  return steps;
}

/** Delivers whatever would be accepted and is not held back, oldest first, until nothing is left. */
export function deliverUntilQuiet(params: Params, frame: Frame): Step[] {
  return deliverWhile(params, frame, () => true, false);
}
