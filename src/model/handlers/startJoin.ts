import { versionOrMetadataVersion } from "../clusterState";
import { init } from "../coordinationState";
import { has, type NodeId } from "../nodeSet";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly candidate: NodeId;
  readonly term: number;
}

const guards = {
  "startJoin.eligibleCandidate": (_, { candidate }, params) => has(params.eligible, candidate),
  "startJoin.higherTerm": (node, { term }) => term > node.currentTerm,
} satisfies Guards<"startJoin", Arguments>;

/** A node enters a term, and votes for the candidate that asked. */
export const handleStartJoin: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: ({ localNode, lastAcceptedState }, { candidate, term }) => ({
    node: { ...init(localNode, term, lastAcceptedState), startedJoinSinceLastReboot: true },
    sent: {
      kind: "join",
      from: localNode,
      to: candidate,
      term,
      lastAcceptedTerm: lastAcceptedState.term,
      lastAcceptedVersion: versionOrMetadataVersion(lastAcceptedState),
    },
  }),
};
