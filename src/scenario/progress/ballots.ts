import { type Cluster, nodeOf } from "../../model/cluster";
import type { CoordinationState } from "../../model/coordinationState";
import type { Join, PublishRequest, PublishResponse } from "../../model/messages";
import type { NodeId, NodeSet } from "../../model/nodeSet";
import type { Period } from "../../model/periods";
import { isCommitted, joinsOfTerm, sentAbout } from "../../model/sent";
import { deliveryOf } from "../../model/steps";
import { take, type Walk } from "./walk";

/** An election and a publication have one shape: nodes send a vote, and one node counts them until it has enough. */
export interface Ballot {
  readonly kind: Period["kind"];
  readonly counter: NodeId;
  /** Makes the counter ready to count. */
  open(walk: Walk): Walk;
  votesSent(cluster: Cluster, voter: NodeId): readonly (Join | PublishResponse)[];
  /** Has a node that has sent no vote send one. */
  cast(walk: Walk, voter: NodeId): Walk;
  tally(counter: CoordinationState): NodeSet;
  isDecided(cluster: Cluster): boolean;
}

export function electionBallot({ c, t }: Period): Ballot {
  const cast = (walk: Walk, node: NodeId): Walk => take(walk, { kind: "startJoin", node, candidate: c, term: t });
  return {
    kind: "election",
    counter: c,
    open(walk) {
      const { currentTerm, startedJoinSinceLastReboot } = nodeOf(walk.cluster, c);
      return currentTerm === t && startedJoinSinceLastReboot ? walk : cast(walk, c);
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

export function publicationBallot(s: PublishRequest): Ballot {
  const { from: leader, state } = s;
  return {
    kind: "publication",
    counter: leader,
    open: (walk) => walk,
    votesSent: ({ sent }, voter) =>
      sentAbout(sent, state).publishResponse.filter(({ from, to }) => from === voter && to === leader),
    cast(walk, node) {
      const isBehind = nodeOf(walk.cluster, node).currentTerm < state.term;
      const moved = isBehind ? take(walk, { kind: "startJoin", node, candidate: leader, term: state.term }) : walk;
      return take(moved, deliveryOf(walk.cluster.sent, node, s));
    },
    tally: ({ publishVotes }) => publishVotes,
    isDecided: ({ sent }) => isCommitted(sent, state),
  };
}

export const tallyOf = (ballot: Ballot, cluster: Cluster): NodeSet => ballot.tally(nodeOf(cluster, ballot.counter));

export const withVoteSent = (ballot: Ballot, walk: Walk, voter: NodeId): Walk =>
  ballot.votesSent(walk.cluster, voter).length > 0 ? walk : ballot.cast(walk, voter);

export const deliver = (walk: Walk, vote: Join | PublishResponse): Walk =>
  take(walk, deliveryOf(walk.cluster.sent, vote.to, vote));

export function withVoteDelivered(ballot: Ballot, walk: Walk, voter: NodeId): Walk {
  const tries = ballot.votesSent(walk.cluster, voter).map((vote) => deliver(walk, vote));
  return tries.find(({ steps }) => steps.length > walk.steps.length) ?? tries[0] ?? walk;
}
