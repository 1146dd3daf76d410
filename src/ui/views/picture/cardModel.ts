import { safelyChosen } from "../../../analysis/chosen";
import { isFinal } from "../../../analysis/isFinal";
import { mayFormQuorum } from "../../../analysis/quorums";
import { nodesInReach, type Role, roleOf } from "../../../analysis/roles";
import type { Frame } from "../../../engine/frame";
import { modeOf } from "../../../engine/modes";
import { isSlow, sidesOf } from "../../../engine/network";
import { collectorOf, roundOf } from "../../../engine/preVoting/collector";
import type { Narrator } from "../../../explain/narrator";
import { roleName } from "../../../explain/roleName";
import { ackTally, type Tally, tallyOf, voteTally } from "../../../explain/tally";
import { nodeOf } from "../../../model/cluster";
import { type ClusterState, keyId, votersOf } from "../../../model/clusterState";
import { isBootstrapped } from "../../../model/coordinationState";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, only, sizeOf } from "../../../model/nodeSet";
import { isEdited, type Params } from "../../../model/params";
import { roundVotes } from "../../../model/preVote";
import { isQuorum } from "../../../model/quorum";
import { currentPublication } from "../../../properties/hypotheses";
import type { Picking } from "../../../store/view";

export interface Meter extends Tally {
  readonly label: "votes" | "acks" | "pre";
  /** For a leader: the nodes that could still back it. They include those whose votes it has counted. */
  readonly inReach?: NodeSet;
  /** The configurations of which the votes are a quorum, by the run's own rules. */
  readonly reached: readonly NodeSet[];
  /** A leader that is certain not to commit with the nodes in its reach. */
  readonly lacksQuorum: boolean;
}

/** All that a node's card shows. */
export interface CardModel {
  readonly id: NodeId;
  readonly name: string;
  /** Of the whole cluster, so that a name that is cut short can stay unlike the others. */
  readonly allNames: readonly string[];
  readonly role: Role["name"];
  readonly roleText: string;
  readonly term: number;
  readonly state: ClusterState;
  readonly standing: "initial" | "pending" | "chosen" | "committed" | "applied";
  readonly meter: Meter | null;
  readonly tags: string;
}

function measured(params: Params, label: Meter["label"], tally: Tally, inReach?: NodeSet): Meter {
  const { votes, configurations } = tally;
  const rule = label === "acks" ? "publishQuorum" : "electionQuorum";
  const reached = configurations.filter((voters) => isQuorum(params, rule, voters, votes));
  const lacksQuorum = inReach !== undefined && !mayFormQuorum(params, "publishQuorum", configurations, inReach);
  return { ...tally, label, inReach, reached, lacksQuorum };
}

function meterOf({ params }: Narrator, frame: Frame, id: NodeId, role: Role): Meter | null {
  const node = nodeOf(frame.cluster, id);
  if (role.name === "stopped") return null;
  const mode = modeOf(frame.modes, id);
  if (mode.name === "leader") {
    const inReach = nodesInReach(frame, id);
    return currentPublication(frame.cluster, id)
      ? measured(params, "acks", ackTally(node), inReach)
      : measured(params, "votes", voteTally(node), inReach);
  }
  if (mode.name !== "candidate" || !isBootstrapped(node)) return null;
  const record = roundOf(collectorOf(frame.collectors, id));
  if (record && !record.round.isClosed && record.requestTerm === node.currentTerm) {
    const { lastCommittedConfiguration, lastAcceptedConfiguration } = record.round.clusterState;
    const tally = tallyOf(roundVotes(params, record.round), lastCommittedConfiguration, lastAcceptedConfiguration);
    const meter = measured(params, "pre", tally);
    // An edited check need not go by configurations, so only its result is known.
    if (!isEdited(params, "round.quorum")) return meter;
    return { ...meter, reached: record.round.electionStarted ? tally.configurations : [] };
  }
  return mode.votedFor === id || node.joinVotes !== NO_NODES ? measured(params, "votes", voteTally(node)) : null;
}

/** “cut off” or “side A”, where the cuts part the cluster cleanly. */
function sideOf({ params }: Narrator, { network }: Frame, id: NodeId): string | null {
  const sides = sidesOf(network, params.nodes);
  if (sides.includes(only(id))) return "cut off";
  const groups = sides.filter((side) => sizeOf(side) > 1);
  return groups.length > 1 ? `side ${String.fromCharCode(65 + groups.findIndex((side) => has(side, id)))}` : null;
}

function tagsOf(narrator: Narrator, frame: Frame, id: NodeId, picking: Picking | null): string {
  const node = nodeOf(frame.cluster, id);
  const loss = Math.max(0, ...Object.values(frame.network.loss[id] ?? {}));
  const seedHosts = frame.network.seedHosts[id];
  const group = picking ?? (frame.period && { c: frame.period.c, picked: frame.period.Q, tag: "in Q" });
  return [
    group?.c === id && "c",
    group && has(group.picked, id) && group.tag,
    sideOf(narrator, frame, id),
    isBootstrapped(node) && !has(votersOf(node.lastAcceptedState), id) && "non-voter",
    !collectorOf(frame.collectors, id).healthy && "unhealthy",
    isSlow(frame.network, id) && "slow",
    seedHosts !== undefined && (seedHosts === NO_NODES ? "no seeds" : "few seeds"),
    loss > 0 && `${loss}% loss`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function standingOf(params: Params, frame: Frame, id: NodeId, state: ClusterState): CardModel["standing"] {
  if (isFinal(frame.audit.facts, state)) return frame.logs[id]?.appliedAt ? "applied" : "committed";
  if (state.term === 0) return "initial";
  return safelyChosen(params, frame).has(keyId(state)) ? "chosen" : "pending";
}

export function cardModelOf(narrator: Narrator, frame: Frame, id: NodeId, picking: Picking | null): CardModel {
  const { currentTerm, lastAcceptedState: state } = nodeOf(frame.cluster, id);
  const role = roleOf(narrator.params, frame, id);
  const meter = meterOf(narrator, frame, id, role);
  const isStranded = role.name === "leader" && meter?.lacksQuorum;
  return {
    id,
    name: narrator.names.node(id),
    allNames: idsOf(narrator.params.nodes).map(narrator.names.node),
    role: role.name,
    roleText: roleName(narrator.names, role) + (isStranded ? ", no quorum" : ""),
    term: currentTerm,
    state,
    standing: standingOf(narrator.params, frame, id, state),
    meter,
    tags: tagsOf(narrator, frame, id, picking),
  };
}

export const meterRows = (model: CardModel | undefined): number => model?.meter?.configurations.length ?? 0;
