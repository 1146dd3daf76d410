import { List, Map as PersistentMap } from "immutable";
import { type Key, keyId } from "./clusterState";
import {
  type ApplyCommit,
  type Join,
  keyOf,
  type Message,
  type PublishRequest,
  type PublishResponse,
  sameMessage,
} from "./messages";

interface AboutKey {
  readonly publishRequest: readonly PublishRequest[];
  readonly publishResponse: readonly PublishResponse[];
  readonly applyCommit: readonly ApplyCommit[];
}

/** Every message sent so far. It only grows, and each version shares its structure with the one before. */
export interface Sent {
  /** In the order first sent, as are the lists below. */
  readonly log: List<Message>;
  readonly joinsByTerm: PersistentMap<number, readonly Join[]>;
  readonly byKey: PersistentMap<string, AboutKey>;
}

export const NOTHING_SENT: Sent = { log: List(), joinsByTerm: PersistentMap(), byKey: PersistentMap() };

const NOTHING_ABOUT_KEY: AboutKey = { publishRequest: [], publishResponse: [], applyCommit: [] };

export const joinsOfTerm = (sent: Sent, term: number): readonly Join[] => sent.joinsByTerm.get(term) ?? [];
export const sentAbout = (sent: Sent, key: Key): AboutKey => sent.byKey.get(keyId(key), NOTHING_ABOUT_KEY);
export const publicationsOf = (sent: Sent, key: Key): readonly PublishRequest[] => sentAbout(sent, key).publishRequest;
export const isCommitted = (sent: Sent, key: Key): boolean => sentAbout(sent, key).applyCommit.length > 0;

/** Returns `sent` itself when it already holds the message. */
export function send(sent: Sent, message: Message): Sent {
  const isRepeat = (earlier: Message): boolean => sameMessage(earlier, message);
  if (message.kind === "join") {
    const joins = joinsOfTerm(sent, message.term);
    if (joins.some(isRepeat)) return sent;
    const joinsByTerm = sent.joinsByTerm.set(message.term, [...joins, message]);
    return { log: sent.log.push(message), joinsByTerm, byKey: sent.byKey };
  }
  const about = sentAbout(sent, keyOf(message));
  if (about[message.kind].some(isRepeat)) return sent;
  const byKey = sent.byKey.set(keyId(keyOf(message)), { ...about, [message.kind]: [...about[message.kind], message] });
  return { log: sent.log.push(message), joinsByTerm: sent.joinsByTerm, byKey };
}
