import type { PublishResponse } from "../messages";
import { addVote, isPublishQuorum } from "../quorum";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly message: PublishResponse;
}

const guards = {
  "respond.elected": (node) => node.electionWon,
  "respond.sameTerm": (node, { message }) => message.term === node.currentTerm,
  "respond.sameVersion": (node, { message }) => message.version === node.lastPublishedVersion,
} satisfies Guards<"respond", Arguments>;

/** A leader counts an acknowledgement, and commits on a quorum. */
export const handlePublishResponse: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect(node, { message }, params) {
    const publishVotes = addVote(params, node.publishVotes, message.from);
    return {
      node: { ...node, publishVotes },
      sent: isPublishQuorum(params, node, publishVotes)
        ? { kind: "applyCommit", from: node.localNode, term: message.term, version: message.version }
        : null,
    };
  },
};
