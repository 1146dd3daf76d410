import { versionOrMetadataVersion } from "../clusterState";
import { isBootstrapped } from "../coordinationState";
import type { Join } from "../messages";
import { addVote, isElectionQuorum } from "../quorum";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly message: Join;
}

const guards = {
  "join.sameTerm": (node, { message }) => message.term === node.currentTerm,
  "join.startedSinceRestart": (node) => node.startedJoinSinceLastReboot,
  "join.acceptedTerm": (node, { message }) => message.lastAcceptedTerm <= node.lastAcceptedState.term,
  "join.acceptedVersion": (node, { message }) =>
    message.lastAcceptedTerm !== node.lastAcceptedState.term ||
    message.lastAcceptedVersion <= versionOrMetadataVersion(node.lastAcceptedState),
  "join.bootstrapped": (node) => isBootstrapped(node),
} satisfies Guards<"join", Arguments>;

/** A candidate counts a vote, and wins on a quorum. */
export const handleJoin: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect(node, { message }, params) {
    const joinVotes = addVote(params, node.joinVotes, message.from);
    const electionWon = isElectionQuorum(params, node.lastAcceptedState, joinVotes);
    const hasJustWon = electionWon && !node.electionWon;
    const lastPublishedVersion = hasJustWon ? node.lastAcceptedState.version : node.lastPublishedVersion;
    return { node: { ...node, joinVotes, electionWon, lastPublishedVersion }, sent: null };
  },
};
