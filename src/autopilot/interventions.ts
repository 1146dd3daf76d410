import { startAgain } from "../analysis/nodeShortcuts";
import { nthValue } from "../analysis/values";
import type { Frame } from "../engine/frame";
import { modeOf } from "../engine/modes";
import { hasCuts, killedIn } from "../engine/network";
import { collectorOf } from "../engine/preVoting/collector";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, sizeOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import { InputError } from "../scenario/inputError";
import type { Step, StepOf } from "../scenario/scenario";
import type { Settings } from "./settings";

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

/** What an operator or a client goes by when choosing an intervention. */
export interface ClusterSnapshot {
  readonly params: Params;
  readonly frame: Frame;
  readonly settings: Settings;
  /** How many values clients have written. */
  readonly writes: number;
}

/** The leader of the highest term that has not been killed. It may be frozen, or cut off and about to step down. */
export function currentLeader({ cluster, modes, network }: Frame): NodeId | null {
  const leaders = cluster.nodes.filter(
    ({ localNode: id }) => modeOf(modes, id).name === "leader" && !has(killedIn(network), id),
  );
  return leaders.sort((a, b) => b.currentTerm - a.currentTerm)[0]?.localNode ?? null;
}

/** A client writes to the leader, or failing that to a node that is up. */
export function writeStep({ frame, params, writes }: ClusterSnapshot, value = nthValue(writes)): StepOf<"clientWrite"> {
  const isUp = (id: NodeId): boolean => !has(frame.network.stopped, id);
  const [fallback = 1] = [...idsOf(params.nodes).filter(isUp), ...idsOf(params.nodes)];
  return { kind: "clientWrite", node: currentLeader(frame) ?? fallback, value };
}

export const startSteps = ({ params, frame }: ClusterSnapshot, node: NodeId): Intervention[] =>
  startAgain(params, frame, node).filter(isIntervention);

export function exclusionStep({ settings }: ClusterSnapshot, excluded: NodeSet): Intervention {
  const most = settings["cluster.max_voting_config_exclusions"];
  if (sizeOf(excluded) > most) {
    throw new InputError(`That makes ${sizeOf(excluded)} exclusions; cluster.max_voting_config_exclusions is ${most}.`);
  }
  return { kind: "setExclusions", nodes: idsOf(excluded) };
}

/** Undoes every fault and exclusion. */
export function repairSteps(snapshot: ClusterSnapshot): Intervention[] {
  const { network, collectors } = snapshot.frame;
  const unhealthy = idsOf(snapshot.params.nodes).filter((node) => !collectorOf(collectors, node).healthy);
  return [
    ...unhealthy.map((node) => ({ kind: "setHealth", node, healthy: true }) as const),
    ...(hasCuts(network) ? [{ kind: "heal" } as const] : []),
    ...idsOf(network.stopped).flatMap((node) => startSteps(snapshot, node)),
    ...(snapshot.frame.exclusions === NO_NODES ? [] : [exclusionStep(snapshot, NO_NODES)]),
  ];
}
