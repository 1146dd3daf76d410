import { difference, idsOf, NO_NODES, only, sizeOf } from "../model/nodeSet";
import { hasCuts } from "../scenario/run/network";
import { restart } from "../scenario/shortcuts";
import {
  currentLeader,
  exclusionStep,
  type Intervention,
  isIntervention,
  startSteps,
  writeStep,
} from "./interventions";
import type { Simulation } from "./simulation";

function repair(simulation: Simulation): Intervention[] | undefined {
  const { network } = simulation.frame;
  return simulation.random.pickIfAny<Intervention[]>([
    ...idsOf(network.stopped).map((node) => startSteps(simulation, node)),
    ...(hasCuts(network) ? [[{ kind: "heal" } as const]] : []),
    ...(simulation.frame.exclusions === NO_NODES ? [] : [[exclusionStep(simulation, NO_NODES)]]),
  ]);
}

function fault(simulation: Simulation): Intervention | undefined {
  const { random, frame, params } = simulation;
  const running = idsOf(difference(params.nodes, frame.network.stopped));
  const leader = running.find((id) => id === currentLeader(frame));
  // Faults of the leader teach the most.
  const node = leader !== undefined && random.percentChance(40) ? leader : random.pickIfAny(running);
  if (node === undefined) return undefined;
  const side = idsOf(params.nodes).filter((id) => id === node || random.percentChance(25));
  const rest = idsOf(params.nodes).filter((id) => !side.includes(id));
  const cuts: Intervention[] = [
    { kind: "cut", senders: side, receivers: rest },
    { kind: "cut", senders: side, receivers: rest, oneWay: true },
    { kind: "cut", senders: rest, receivers: side, oneWay: true },
    { kind: "cut", senders: [node], receivers: rest.slice(0, 1) },
  ];
  return random.pickIfAny<Intervention>([
    { kind: "stop", node },
    { kind: "stop", node },
    { kind: "stop", node, frozen: true },
    ...[restart(params, node)].filter(isIntervention),
    exclusionStep(simulation, only(node)),
    ...(rest.length > 0 ? cuts : []),
  ]);
}

/** One turn of the chaos switch. The more is broken, the likelier a repair; a write often goes just ahead of a fault. */
export function chaosSteps(simulation: Simulation): Intervention[] {
  const { random, frame } = simulation;
  const damage = sizeOf(frame.network.stopped) + Number(hasCuts(frame.network));
  const repaired = random.percentChance(15 + 30 * damage) ? repair(simulation) : undefined;
  if (repaired) return repaired;
  const broken = fault(simulation);
  return [...(random.percentChance(50) ? [writeStep(simulation)] : []), ...(broken ? [broken] : [])];
}
