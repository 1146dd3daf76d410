import { markCommitted } from "../clusterState";
import type { ApplyCommit } from "../messages";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly message: ApplyCommit;
}

const guards = {
  "commit.sameTerm": (node, { message }) => message.term === node.currentTerm,
  "commit.acceptedTerm": (node, { message }) => message.term === node.lastAcceptedState.term,
  "commit.acceptedVersion": (node, { message }) => message.version === node.lastAcceptedState.version,
} satisfies Guards<"commit", Arguments>;

/** A node learns that the state it holds is committed. */
export const handleCommit: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node) => ({ node: { ...node, lastAcceptedState: markCommitted(node.lastAcceptedState) }, sent: null }),
};
