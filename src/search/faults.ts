import type { Frame } from "../engine/frame";
import { holdBack } from "../engine/network";
import { findEnvelope } from "../engine/traffic";
import type { Input } from "../model/input";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet } from "../model/nodeSet";
import { type Renaming, renamedId, renamedSet } from "./renaming";

/** The faults of a search's first frame stay in force throughout: no run starts a node or mends a link. */
type Start = Pick<Frame, "network" | "traffic">;

const wasAskedToVote = ({ traffic }: Start, node: NodeId, candidate: NodeId, term: number): boolean =>
  findEnvelope(traffic, { kind: "startJoin", node, candidate, term }) !== undefined;

/** Whether a stopped node or a cut link keeps an input from a node. What a stopped node sent earlier still arrives. */
export function isBlockedByFault(start: Start, node: NodeId, input: Input): boolean {
  const { network } = start;
  if ("message" in input) return holdBack(network, input.message.from, node) !== null;
  if (input.kind !== "startJoin") return has(network.stopped, node);
  const { candidate, term } = input;
  if (holdBack(network, candidate, node)) return true;
  return has(network.stopped, candidate) && !wasAskedToVote(start, node, candidate, term);
}

/** Tells the renamings under which `isBlockedByFault` gives the same answers. */
export function keepsFaults(start: Start, nodes: NodeSet): (renaming: Renaming) => boolean {
  const { stopped, unreachable } = start.network;
  const cutOffFrom = (id: NodeId): NodeSet => unreachable[id] ?? NO_NODES;
  const traffic = stopped === NO_NODES ? [] : [...start.traffic.inFlight.values(), ...start.traffic.settled.values()];
  const requests = traffic.flatMap(({ delivery }) =>
    delivery.kind === "startJoin" && has(stopped, delivery.candidate) ? [delivery] : [],
  );
  return (renaming) =>
    renamedSet(renaming, stopped) === stopped &&
    idsOf(nodes).every((id) => renamedSet(renaming, cutOffFrom(id)) === cutOffFrom(renamedId(renaming, id))) &&
    requests.every(({ node, candidate, term }) =>
      wasAskedToVote(start, renamedId(renaming, node), renamedId(renaming, candidate), term),
    );
}
