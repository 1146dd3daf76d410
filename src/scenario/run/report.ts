import { writtenState } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import type { Message } from "../../model/messages";
import { idsOf } from "../../model/nodeSet";
import type { Frame } from "./frame";

function writtenNode({ localNode: _, ...node }: CoordinationState): object {
  return {
    ...node,
    lastAcceptedState: writtenState(node.lastAcceptedState),
    joinVotes: idsOf(node.joinVotes),
    lastPublishedConfiguration: idsOf(node.lastPublishedConfiguration),
    publishVotes: idsOf(node.publishVotes),
  };
}

const writtenMessage = (message: Message): object =>
  message.kind === "publishRequest" ? { ...message, state: writtenState(message.state) } : message;

/** A step's entry in `zenscope replay --json`. */
export function reportOf({ outcome, audit, period, index }: Frame): object {
  if (outcome.type === "refused") return { refusedBy: outcome.rule };
  if (outcome.type === "accepted") {
    return {
      node: writtenNode(outcome.node),
      sent: outcome.sent && writtenMessage(outcome.sent),
      violated: audit.violations.map(({ property }) => property).sort(),
    };
  }
  if (period?.beganAt !== index) return {};
  return { unmet: period.hypotheses.flatMap(({ id, holds }) => (holds ? [] : [id])).sort() };
}
