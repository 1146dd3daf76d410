import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { knownLeader, modeOf } from "../engine/modes";
import { killedIn } from "../engine/network";
import { frameAt, type Run } from "../engine/replay";
import { type Envelope, findEnvelope } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import type { Message } from "../model/messages";
import { difference, has, idsOf, type NodeId, type NodeSet, setOf, withId } from "../model/nodeSet";
import { deliveryOf } from "../model/steps";
import { currentPublication } from "../properties/hypotheses";
import type { Write } from "./coordinator/interfaces";
import type { Options } from "./settings";
import { Simulation } from "./simulation";

/** What the simulation needs from the earlier steps, and cannot read from the last frame. */
interface History {
  writes: number;
  readonly unanswered: Write[];
  /** The unanswered writes that a leader has published. */
  readonly published: Set<Write>;
  readonly clusterUUIDs: Map<NodeId | Message, number>;
}

function historyOf(frames: readonly Frame[]): History {
  const history: History = { writes: 0, unanswered: [], published: new Set(), clusterUUIDs: new Map() };
  const { unanswered, clusterUUIDs } = history;
  for (const { step, outcome, index } of frames) {
    if (step?.kind === "clientWrite") {
      history.writes++;
      unanswered.push(step);
    }
    if (step?.kind === "clientReply") {
      const answered = unanswered.findIndex(({ node, value }) => node === step.node && value === step.value);
      if (answered >= 0) unanswered.splice(answered, 1);
    }
    if (outcome.type !== "accepted") continue;
    const { input, node, sent } = outcome;
    if (input.kind === "publish") clusterUUIDs.set(node.localNode, clusterUUIDs.get(input.message) ?? index);
    if (sent?.kind === "publishRequest") {
      clusterUUIDs.set(sent, clusterUUIDs.get(node.localNode) ?? index);
      const write = unanswered.find((other) => other.value === sent.state.value && !history.published.has(other));
      if (write) history.published.add(write);
    }
  }
  return history;
}

/** A leader's members are the nodes that its latest state reached or can still reach; before that, its voters. */
function membersOf(frame: Frame, nodes: NodeSet, id: NodeId): NodeSet {
  const leader = knownLeader(modeOf(frame.modes, id));
  const request = leader === null ? undefined : currentPublication(frame.cluster, leader);
  if (!request) {
    const node = nodeOf(frame.cluster, id);
    return withId(node.lastAcceptedState.term === 0 ? node.joinVotes : difference(nodes, killedIn(frame.network)), id);
  }
  const isMember = (node: NodeId): boolean => {
    const status = findEnvelope(frame.traffic, deliveryOf(frame.cluster.sent, node, request))?.status;
    return node === leader || status === "handled" || (status === "inFlight" && !has(killedIn(frame.network), node));
  };
  return setOf(idsOf(nodes).filter(isMember));
}

/** The newest pending message of each kind on each link, if it can still have an effect. */
function messagesToResend({ frame, params }: Simulation): Envelope[] {
  const newest = new Map<string, Envelope>();
  const inOrderSent = [...frame.traffic.inFlight.values()].sort(
    (a, b) => a.sentAt - b.sentAt || (a.id < b.id ? -1 : 1),
  );
  for (const envelope of inOrderSent)
    newest.set(`${envelope.delivery.kind} ${envelope.from} ${envelope.delivery.node}`, envelope);
  const hasEffect = ({ delivery }: Envelope): boolean =>
    !has(killedIn(frame.network), delivery.node) &&
    (("term" in delivery && delivery.term > nodeOf(frame.cluster, delivery.node).currentTerm) ||
      advance(params, frame, delivery).outcome.type !== "refused");
  return [...newest.values()].filter(hasEffect).sort((a, b) => a.sentAt - b.sentAt);
}

/** Starts servers in the roles that step `cursor` shows, with fresh timers, and sends its pending messages. */
export function takeOver(run: Pick<Run, "params" | "frames">, cursor: number, options: Options): Simulation {
  const simulation = new Simulation(run.params, frameAt(run, cursor), options);
  const { writes, unanswered, published, clusterUUIDs } = historyOf(run.frames.slice(0, cursor + 1));
  simulation.writes = writes;
  simulation.intervene({ kind: "runAutopilot", ...options });
  // A stable period forbids some steps that servers take on their own.
  if (simulation.frame.period) simulation.take({ kind: "endPeriod" });
  for (const node of idsOf(run.params.nodes)) {
    const mode = modeOf(simulation.frame.modes, node);
    // Only a step by hand can make a node follow itself.
    if (mode.name === "follower" && mode.leader === node) simulation.take({ kind: "becomeCandidate", node });
  }

  const { frame } = simulation;
  const servers = idsOf(run.params.nodes).map((id) => simulation.server(id));
  for (const server of servers) {
    const members = membersOf(frame, run.params.nodes, server.node);
    server.metadata = { members, exclusions: frame.exclusions, clusterUUID: clusterUUIDs.get(server.node) ?? null };
    if (!has(killedIn(frame.network), server.node)) server.boot();
  }
  const unassigned = new Set(unanswered);
  for (const { role, node, metadata } of servers) {
    const request = currentPublication(frame.cluster, node);
    if (role?.name !== "leader" || !request) continue;
    const write = [...unassigned].find((other) => published.has(other) && other.value === request.state.value);
    if (write) unassigned.delete(write);
    role.startPublication(request, { ...metadata, clusterUUID: clusterUUIDs.get(request) ?? null }, { write });
  }
  for (const { id, from, delivery } of messagesToResend(simulation)) {
    const sender = simulation.server(from);
    // The commits of a running publication are its leader's to send.
    const isWithheld = delivery.kind === "commit" && sender.role?.name === "leader" && sender.role.publication;
    if (!isWithheld && !simulation.transport.isInTransit(id)) sender.send(delivery);
  }
  for (const write of unassigned) {
    if (published.has(write)) simulation.replyToClient(write, "failed");
    else simulation.submit(write);
  }
  return simulation;
}
