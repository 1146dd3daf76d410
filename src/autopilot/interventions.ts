import { has, idsOf, NO_NODES, type NodeId, type NodeSet, sizeOf } from "../model/nodeSet";
import { InputError } from "../scenario/inputError";
import type { Frame } from "../scenario/run/frame";
import { modeOf } from "../scenario/run/modes";
import { hasCuts, killedIn } from "../scenario/run/network";
import { collectorOf } from "../scenario/run/preVoting";
import type { Step, StepOf } from "../scenario/scenario";
import { startAgain } from "../scenario/shortcuts";
import { nthValue } from "../scenario/values";
import type { Simulation } from "./simulation";

const KINDS = [
  "runAutopilot",
  "clientWrite",
  "setExclusions",
  "stop",
  "start",
  "restart",
  "restartAny",
  "cut",
  "heal",
  "setHealth",
] as const;

/** A step that comes from outside the cluster: from the user, a client or the chaos switch. */
export type Intervention = StepOf<(typeof KINDS)[number]>;

export const isIntervention = (step: Step): step is Intervention => KINDS.some((kind) => kind === step.kind);

/** The leader of the highest term that is not dead. It may be frozen, or cut off and about to fall. */
export function currentLeader({ cluster, modes, network }: Frame): NodeId | null {
  const leaders = cluster.nodes.filter(
    ({ localNode: id }) => modeOf(modes, id).name === "leader" && !has(killedIn(network), id),
  );
  return leaders.sort((a, b) => b.currentTerm - a.currentTerm)[0]?.localNode ?? null;
}

/** A client writes to the leader, or failing that to a node that is up. */
export function writeStep({ frame, params, writes }: Simulation, value = nthValue(writes)): StepOf<"clientWrite"> {
  const isUp = (id: NodeId): boolean => !has(frame.network.stopped, id);
  const [fallback = 1] = [...idsOf(params.nodes).filter(isUp), ...idsOf(params.nodes)];
  return { kind: "clientWrite", node: currentLeader(frame) ?? fallback, value };
}

export const startSteps = ({ params, frame }: Simulation, node: NodeId): Intervention[] =>
  startAgain(params, frame, node).filter(isIntervention);

export function exclusionStep({ settings }: Simulation, excluded: NodeSet): Intervention {
  const most = settings["cluster.max_voting_config_exclusions"];
  if (sizeOf(excluded) > most) {
    throw new InputError(`That makes ${sizeOf(excluded)} exclusions; cluster.max_voting_config_exclusions is ${most}.`);
  }
  return { kind: "setExclusions", nodes: idsOf(excluded) };
}

/** Undoes every fault and exclusion. */
export function repairSteps(simulation: Simulation): Intervention[] {
  const { network, collectors } = simulation.frame;
  const unhealthy = idsOf(simulation.params.nodes).filter((node) => !collectorOf(collectors, node).healthy);
  return [
    ...unhealthy.map((node) => ({ kind: "setHealth", node, healthy: true }) as const),
    ...(hasCuts(network) ? [{ kind: "heal" } as const] : []),
    ...idsOf(network.stopped).flatMap((node) => startSteps(simulation, node)),
    ...(simulation.frame.exclusions === NO_NODES ? [] : [exclusionStep(simulation, NO_NODES)]),
  ];
}
