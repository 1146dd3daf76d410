import type { Broken } from "../analysis/brokenProperties";
import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import { type Envelope, envelopeId } from "../engine/traffic";
import { type Key, keyId, sameKey } from "../model/clusterState";
import { addresseeOf, keyOf, type Message, sameMessage } from "../model/messages";
import { idsOf, type NodeId } from "../model/nodeSet";
import { deliveryOf } from "../model/steps";
import { actorOf } from "../scenario/scenario";

/** A selection, spelt out for each view: nodes, published states (by `keyId`), envelopes (by id) and step numbers. */
export interface Marks {
  /** What was selected, such as `step 4` or `state 2.1`. */
  readonly subject: string;
  readonly isViolation: boolean;
  readonly nodes: readonly NodeId[];
  readonly keys: readonly string[];
  readonly envelopes: readonly string[];
  readonly steps: readonly number[];
}

export const NO_MARKS: Marks = { subject: "", isViolation: false, nodes: [], keys: [], envelopes: [], steps: [] };

export const subjectOfStep = (index: number): string => `step ${index}`;
export const subjectOfState = (key: Key): string => `state ${keyId(key)}`;
export const subjectOfViolation = (property: string): string => `violation ${property}`;

const sentIn = ({ outcome }: Frame): Message | null => (outcome.type === "accepted" ? outcome.sent : null);

/** The published state that a step is about. */
function keyAt(frame: Frame): Key | null {
  const sent = sentIn(frame);
  if (sent && sent.kind !== "join") return keyOf(sent);
  return frame.envelope && "version" in frame.envelope.delivery ? frame.envelope.delivery : null;
}

const envelopesAt = ({ envelope, sentEnvelopes }: Frame): string[] =>
  [...(envelope ? [envelope] : []), ...sentEnvelopes].map(({ id }) => id);

export function marksOfStep(frame: Frame): Marks {
  const actor = frame.step && actorOf(frame.step);
  const key = keyAt(frame);
  return {
    ...NO_MARKS,
    subject: subjectOfStep(frame.index),
    nodes: actor ? [actor] : [],
    keys: key ? [keyId(key)] : [],
    envelopes: envelopesAt(frame),
    steps: [frame.index],
  };
}

export function marksOfEnvelope(run: Run, { id, from, delivery, sentAt }: Envelope): Marks {
  return {
    ...NO_MARKS,
    subject: `message ${id}`,
    nodes: [from, delivery.node],
    keys: "version" in delivery ? [keyId(delivery)] : [],
    envelopes: [id],
    steps: [sentAt, ...run.frames.filter(({ envelope }) => envelope?.id === id).map(({ index }) => index)],
  };
}

/** Marks the nodes that hold the state in `frame`, and its messages and steps throughout the run. */
export function marksOfState(run: Run, frame: Frame, key: Key): Marks {
  const frames = run.frames.filter((other) => {
    const about = keyAt(other);
    return about && sameKey(about, key);
  });
  return {
    ...NO_MARKS,
    subject: subjectOfState(key),
    nodes: frame.cluster.nodes.filter((node) => sameKey(node.lastAcceptedState, key)).map((node) => node.localNode),
    keys: [keyId(key)],
    envelopes: frames.flatMap(envelopesAt),
    steps: frames.map(({ index }) => index),
  };
}

export function marksOfViolation(run: Run, frame: Frame, { property, witness, since }: Broken): Marks {
  const sending = (message: Message): number =>
    run.frames.findIndex((other) => {
      const sent = sentIn(other);
      return sent && sameMessage(sent, message);
    });
  const envelopesOf = (message: Message): string[] => {
    const addressee = addresseeOf(message);
    const receivers = addressee === null ? idsOf(run.params.nodes) : [addressee];
    return receivers.map((node) => envelopeId(deliveryOf(frame.cluster.sent, node, message)));
  };
  return {
    subject: subjectOfViolation(property),
    isViolation: true,
    nodes: witness.nodes,
    keys: witness.keys.map(keyId),
    envelopes: witness.messages.flatMap(envelopesOf),
    steps: [...witness.messages.map(sending), since],
  };
}
