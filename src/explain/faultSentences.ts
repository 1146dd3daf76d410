import { type BlockingFault, faultBlocking } from "../analysis/blockingFault";
import type { Frame } from "../engine/frame";
import { hasCuts, isCut, sidesOf } from "../engine/network";
import type { Envelope } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import { init, sameNode } from "../model/coordinationState";
import { difference, has, idsOf, type NodeId, setOf, sizeOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { StepOf } from "../scenario/scenario";
import { deliveryName } from "./messages";
import type { Names } from "./names";

type FaultStep = StepOf<"drop" | "stop" | "start" | "cut" | "heal">;

export const downName = ({ network }: Frame, node: NodeId): string =>
  has(network.frozen, node) ? "frozen" : "stopped";

export function describeBlockingFault(names: Names, frame: Frame, fault: BlockingFault): string {
  const node = names.node(fault.node);
  return fault.by === "cut"
    ? `${names.node(fault.from)} cannot reach ${node}.`
    : `${node} is ${downName(frame, fault.node)}.`;
}

function dropping(names: Names, { delivery }: StepOf<"drop">, { envelope, network }: Frame): string {
  const who = names.node(delivery.node);
  const received = deliveryName(names, delivery, delivery.node);
  if (envelope?.status === "handled") return `${who} has already handled ${received}, so dropping it changes nothing.`;
  if (has(network.stopped, delivery.node)) return `${who} is down, so it misses ${received}.`;
  const ending = envelope?.status === "dropped" ? "was already lost" : "is lost";
  return `${deliveryName(names, delivery)} ${ending} on its way to ${who}.`;
}

function stopping(who: string, { node, frozen = false }: StepOf<"stop">, before: Frame): string {
  if (has(before.network.stopped, node) && has(before.network.frozen, node) === frozen) {
    return `${who} is already ${downName(before, node)}.`;
  }
  return frozen
    ? `${who} freezes: it keeps its memory, but answers nothing.`
    : `${who} stops: no message reaches it now.`;
}

function starting(who: string, id: NodeId, { network, cluster }: Frame): string {
  if (!has(network.stopped, id)) return `${who} is already running.`;
  if (has(network.absent, id) && !(id in network.successors)) return `${who} is added, with an empty disk.`;
  if (has(network.frozen, id)) return `${who} wakes up, knowing nothing of what it missed.`;
  const node = nodeOf(cluster, id);
  return sameNode(node, init(id, node.currentTerm, node.lastAcceptedState))
    ? `${who} is running again.`
    : `${who} is running again without a restart, so it keeps its memory.`;
}

/** Cuts add up, so sides are named only if the network has exactly those two afterwards. */
function cutting(names: Names, params: Params, step: StepOf<"cut">, before: Frame, { network }: Frame): string {
  const [senders, receivers] = [setOf(step.senders), setOf(step.receivers)];
  const ids = idsOf(params.nodes);
  if (ids.every((from) => network.unreachable[from] === before.network.unreachable[from]) && hasCuts(network)) {
    return "No further link is cut.";
  }
  if (!hasCuts(network)) return "No link is cut.";
  const [one, other] = [names.list(senders), names.list(receivers)];
  if (step.oneWay) return `Messages from ${one} no longer reach ${other}.`;
  const others = idsOf(difference(difference(params.nodes, network.absent), senders));
  const isAlone = idsOf(senders).every((id) => others.every((to) => isCut(network, id, to) && isCut(network, to, id)));
  if (sizeOf(senders) === 1 && others.length > 1 && isAlone) return `${one} is cut off from the other nodes.`;
  const sides = sidesOf(network, params.nodes);
  if (sides.length === 2 && senders !== receivers && sides.includes(senders) && sides.includes(receivers)) {
    return `The network splits: ${one} on one side, ${other} on the other.`;
  }
  const cut =
    sizeOf(senders) + sizeOf(receivers) === 2
      ? `The link between ${one} and ${other} is cut`
      : `Every link between ${names.set(senders)} and ${names.set(receivers)} is cut`;
  return `${cut}${hasCuts(before.network) ? ", and the earlier cuts remain" : ""}.`;
}

export function faultSentence(names: Names, params: Params, step: FaultStep, before: Frame, after: Frame): string {
  switch (step.kind) {
    case "drop":
      return dropping(names, step, after);
    case "stop":
      return stopping(names.node(step.node), step, before);
    case "start":
      return starting(names.node(step.node), step.node, before);
    case "cut":
      return cutting(names, params, step, before, after);
    case "heal":
      return hasCuts(before.network) ? "The network heals: every link works again." : "No link is cut, so none heals.";
  }
}

export function whyHeld(names: Names, frame: Frame, { delivery }: Envelope): string {
  const fault = faultBlocking(frame, delivery);
  return fault ? describeBlockingFault(names, frame, fault) : "";
}
