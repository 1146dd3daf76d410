import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { holdBack, isCut } from "../engine/network";
import type { Envelope } from "../engine/traffic";
import { attempt, isRestriction } from "../model/attempt";
import { highestTerm, nodeOf } from "../model/cluster";
import { type Key, sameKey } from "../model/clusterState";
import { isBootstrapped } from "../model/coordinationState";
import { difference, has, idsOf, type NodeId } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import { restrictionOf } from "../model/periods";
import type { Delivery, Step, StepOf } from "../scenario/scenario";
import { deliverabilityOf } from "./pendingMessages";

// Each shortcut only proposes ordinary steps, to be taken from the given frame.

const END_PERIOD = { kind: "endPeriod" } as const;

export const endsPeriod = (steps: readonly Step[]): boolean => steps[0]?.kind === "endPeriod";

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

function deliverWhile(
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

/** The node stands, and every request and vote of that election that can arrive does. A period in its way ends. */
export function elect(params: Params, frame: Frame, node: NodeId, term = stand(frame, node).term): Step[] {
  const { period } = frame;
  const vote = { kind: "startJoin", candidate: node, term } as const;
  const isRestricted = period && idsOf(params.nodes).some((voter) => restrictionOf(period, voter, vote));
  const opening: Step[] = [...(isRestricted ? [END_PERIOD] : []), { kind: "requestVotes", node, term }];
  const isOfElection = (delivery: Delivery): boolean =>
    (delivery.kind === "startJoin" && delivery.candidate === node && delivery.term === term) ||
    (delivery.kind === "join" && delivery.node === node && delivery.term === term);
  return [...opening, ...deliverWhile(params, advanceAll(params, frame, opening), isOfElection, false)];
}

/** Carries one publication as far as it can go: accepted, acknowledged, committed and applied. */
export function replicate(params: Params, frame: Frame, key: Key): Step[] {
  return deliverWhile(params, frame, (delivery) => "version" in delivery && sameKey(delivery, key), true);
}

/** The step, and then the replication of whatever it publishes. */
export function publishAndReplicate(params: Params, frame: Frame, step: StepOf<"clientValue">): Step[] {
  const next = advance(params, frame, step);
  const sent = next.outcome.type === "accepted" ? next.outcome.sent : null;
  return sent?.kind === "publishRequest" ? [step, ...replicate(params, next, sent.state)] : [step];
}

export const restart = (params: Params, node: NodeId): StepOf<"restart" | "restartAny"> =>
  isEligible(params, node) ? { kind: "restart", node } : { kind: "restartAny", node };

/** A stopped node comes back with only its disk, which ends a period that excludes that. A frozen one carries on. */
export function startAgain(params: Params, { network, cluster, period }: Frame, node: NodeId): Step[] {
  const start = { kind: "start", node } as const;
  if (has(network.frozen, node)) return [start];
  const step = restart(params, node);
  const outcome = attempt(params, cluster, period, step);
  const isRestricted = outcome.type === "refused" && isRestriction(outcome.rule);
  return [...(isRestricted ? [END_PERIOD] : []), step, start];
}

/** The restart, after which a node that was down runs again. */
export function restartAndRun(
  params: Params,
  { network, cluster }: Frame,
  step: StepOf<"restart" | "restartAny">,
): Step[] {
  const comesBack = has(network.stopped, step.node) && attempt(params, cluster, null, step).type === "accepted";
  return comesBack ? [step, { kind: "start", node: step.node }] : [step];
}

/** Cuts every link between `side` and the other nodes. */
export function split(params: Params, side: readonly NodeId[]): StepOf<"cut"> {
  return { kind: "cut", senders: side, receivers: idsOf(params.nodes).filter((id) => !side.includes(id)) };
}

/** Leaves exactly two sides, `side` and the rest. Cuts add up, so any within a side heal first. */
export function splitInTwo(params: Params, { network }: Frame, side: readonly NodeId[]): Step[] {
  const cut = split(params, side);
  const isDivided = (ids: readonly NodeId[]): boolean => ids.some((from) => ids.some((to) => isCut(network, from, to)));
  return [cut.senders, cut.receivers].some(isDivided) ? [{ kind: "heal" }, cut] : [cut];
}
