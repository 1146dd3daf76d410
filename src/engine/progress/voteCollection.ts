import { type Cluster, nodeOf } from "../../model/cluster";
import type { CoordinationState } from "../../model/coordinationState";
import type { Join, PublishRequest, PublishResponse } from "../../model/messages";
import type { NodeId, NodeSet } from "../../model/nodeSet";
import type { Period } from "../../model/periods";
import { isCommitted, joinsOfTerm, sentAbout } from "../../model/sent";
import { deliveryOf } from "../../model/steps";
import { termsBefore } from "./detours";
import { type Trial, take } from "./trial";

/** An election and a publication have one shape: nodes send a vote, and one node counts them until it has enough. */
export interface VoteCollection {
  readonly kind: Period["kind"];
  readonly counter: NodeId;
  /** Makes the counter ready to count. */
  open(trial: Trial): Trial;
  votesSent(cluster: Cluster, voter: NodeId): readonly (Join | PublishResponse)[];
  /** Has a node that has sent no vote send one. */
  cast(trial: Trial, voter: NodeId): Trial;
  tally(counter: CoordinationState): NodeSet;
  isDecided(cluster: Cluster): boolean;
}

const withTermEntered = (trial: Trial, node: NodeId, candidate: NodeId, t: number): Trial =>
  [...termsBefore(trial.params, nodeOf(trial.cluster, node), candidate, t), t].reduce(
    (current, term) => take(current, { kind: "startJoin", node, candidate, term }),
    trial,
  );

export function electionVotes({ c, t }: Period): VoteCollection {
  const cast = (trial: Trial, node: NodeId): Trial => withTermEntered(trial, node, c, t);
  return {
    kind: "election",
    counter: c,
    open(trial) {
      const { currentTerm, startedJoinSinceLastReboot } = nodeOf(trial.cluster, c);
      return currentTerm === t && startedJoinSinceLastReboot ? trial : cast(trial, c);
    },
    votesSent: ({ sent }, voter) => joinsOfTerm(sent, t).filter(({ from, to }) => from === voter && to === c),
    cast,
    tally: ({ joinVotes }) => joinVotes,
    isDecided(cluster) {
      const { currentTerm, electionWon } = nodeOf(cluster, c);
      return currentTerm === t && electionWon;
    },
  };
}

export function publicationVotes(s: PublishRequest): VoteCollection {
  const { from: leader, state } = s;
  return {
    kind: "publication",
    counter: leader,
    open: (trial) => trial,
    votesSent: ({ sent }, voter) =>
      sentAbout(sent, state).publishResponse.filter(({ from, to }) => from === voter && to === leader),
    cast(trial, node) {
      const isBehind = nodeOf(trial.cluster, node).currentTerm < state.term;
      const moved = isBehind ? withTermEntered(trial, node, leader, state.term) : trial;
      return take(moved, deliveryOf(trial.cluster.sent, node, s));
    },
    tally: ({ publishVotes }) => publishVotes,
    isDecided: ({ sent }) => isCommitted(sent, state),
  };
}

export const tallyOf = (collection: VoteCollection, cluster: Cluster): NodeSet =>
  collection.tally(nodeOf(cluster, collection.counter));

export const withVoteSent = (collection: VoteCollection, trial: Trial, voter: NodeId): Trial =>
  collection.votesSent(trial.cluster, voter).length > 0 ? trial : collection.cast(trial, voter);

export const deliver = (trial: Trial, vote: Join | PublishResponse): Trial =>
  take(trial, deliveryOf(trial.cluster.sent, vote.to, vote));

export function withVoteDelivered(collection: VoteCollection, trial: Trial, voter: NodeId): Trial {
  const tries = collection.votesSent(trial.cluster, voter).map((vote) => deliver(trial, vote));
  return tries.find(({ steps }) => steps.length > trial.steps.length) ?? tries[0] ?? trial;
}
