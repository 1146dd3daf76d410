import { type Cluster, nodeOf } from "./cluster";
import { type ClusterState, patchBetween, patched, type StatePatch, withVoters } from "./clusterState";
import type { CoordinationState } from "./coordinationState";
import { type Input, inputFor } from "./input";
import { addresseeOf, keyOf, type Message, messageContent, sameMessage } from "./messages";
import { type NodeId, setOf } from "./nodeSet";
import { joinsOfTerm, type Sent, sentAbout, seriesOf } from "./sent";

/** A step that handles a message names it by content; `nth` picks among different messages that fit. */
export type MessageStep = Readonly<
  { node: NodeId; from: NodeId; term: number; nth?: number } & (
    | { kind: "join" }
    | { kind: "publish" | "respond" | "commit"; version: number }
  )
>;

/** A step of the model as a scenario writes it. `node` acts. */
export type ModelStep =
  | MessageStep
  | Readonly<
      | { kind: "bootstrap"; node: NodeId; configuration: readonly NodeId[]; state?: StatePatch }
      | { kind: "startJoin"; node: NodeId; candidate: NodeId; term: number }
      | { kind: "clientValue" | "restart"; node: NodeId; state?: StatePatch }
      | { kind: "restartAny"; node: NodeId; term?: number; state?: StatePatch }
    >;

const MESSAGE_OF_STEP = { publish: "publishRequest", respond: "publishResponse", commit: "applyCommit" } as const;
const STEP_OF_MESSAGE = { publishRequest: "publish", publishResponse: "respond", applyCommit: "commit" } as const;

function messagesFitting(sent: Sent, step: MessageStep): readonly Message[] {
  const candidates: readonly Message[] =
    step.kind === "join" ? joinsOfTerm(sent, step.term) : sentAbout(sent, step)[MESSAGE_OF_STEP[step.kind]];
  return candidates.filter(
    (message) => message.from === step.from && (addresseeOf(message) ?? step.node) === step.node,
  );
}

export function messageNamed(sent: Sent, step: MessageStep): Message | undefined {
  const position = (step.nth ?? 1) - 1;
  return step.kind === "publish"
    ? seriesOf(sent, step, step.from).publications.get(position)
    : messagesFitting(sent, step)[position];
}

/** The step by which `node` handles a message of `sent`. */
export function deliveryOf(sent: Sent, node: NodeId, message: Message): MessageStep {
  const { from } = message;
  const step: MessageStep =
    message.kind === "join"
      ? { kind: "join", node, from, term: message.term }
      : { kind: STEP_OF_MESSAGE[message.kind], node, from, term: keyOf(message).term, version: keyOf(message).version };
  const position =
    message.kind === "publishRequest"
      ? (seriesOf(sent, message.state, from).positions.get(messageContent(message)) ?? 0)
      : messagesFitting(sent, step).findIndex((other) => sameMessage(other, message));
  return position > 0 ? { ...step, nth: position + 1 } : step;
}

/** What a leader publishes when a step changes nothing: its accepted state, in its term, one version on. */
export function nextState(node: CoordinationState): ClusterState {
  const version = Math.max(node.lastPublishedVersion, node.lastAcceptedState.version) + 1;
  return { ...node.lastAcceptedState, term: node.currentTerm, version };
}

/** Null when the step names a message that was never sent. */
export function inputOf(cluster: Cluster, step: ModelStep): Input | null {
  const node = nodeOf(cluster, step.node);
  switch (step.kind) {
    case "bootstrap":
      return {
        kind: step.kind,
        state: withVoters(patched(node.lastAcceptedState, step.state), setOf(step.configuration)),
      };
    case "startJoin":
      return { kind: step.kind, candidate: step.candidate, term: step.term };
    case "clientValue":
      return { kind: step.kind, state: patched(nextState(node), step.state) };
    case "restart":
      return { kind: step.kind, state: patched(node.lastAcceptedState, step.state) };
    case "restartAny":
      return {
        kind: step.kind,
        term: step.term ?? node.currentTerm,
        state: patched(node.lastAcceptedState, step.state),
      };
    default: {
      const message = messageNamed(cluster.sent, step);
      return message ? inputFor(message) : null;
    }
  }
}

export function stateField(base: ClusterState, state: ClusterState): { state?: StatePatch } {
  const patch = patchBetween(base, state);
  return patch ? { state: patch } : {};
}
