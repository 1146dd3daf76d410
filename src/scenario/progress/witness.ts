import { type Cluster, nodeOf } from "../../model/cluster";
import { isReconfiguring } from "../../model/clusterState";
import {
  difference,
  has,
  idsOf,
  intersection,
  NO_NODES,
  type NodeId,
  type NodeSet,
  setOf,
  withoutId,
} from "../../model/nodeSet";
import type { Period } from "../../model/periods";
import { publicationsOf, sentAbout } from "../../model/sent";
import { deliveryOf, type ModelStep } from "../../model/steps";
import { currentPublication } from "../../properties/hypotheses";
import { type Ballot, electionBallot, publicationBallot, tallyOf, withVoteDelivered, withVoteSent } from "./ballots";
import { take, type Walk } from "./walk";

/** Why one node's vote cannot be counted; or, for c, why it can count none. */
export interface Obstacle {
  readonly node: NodeId;
  readonly rule: NonNullable<Walk["refusal"]> | "vote.eligibleOnly" | "nothingPublished";
}

export interface DeadEnd {
  readonly type: "deadEnd";
  /** The nodes whose votes c has counted, or still could. */
  readonly countable: NodeSet;
  readonly obstacles: readonly Obstacle[];
}

export type Way = { readonly type: "way"; readonly steps: readonly ModelStep[] } | DeadEnd;

/** Null in a publication period whose c had published nothing. */
export function ballotOf(period: Period, start: Cluster): Ballot | null {
  if (period.kind === "election") return electionBallot(period);
  const s = currentPublication(start, period.c);
  return s ? publicationBallot(s) : null;
}

function obstaclesTo(ballot: Ballot, walk: Walk): Obstacle[] {
  const uncounted = idsOf(difference(walk.params.nodes, tallyOf(ballot, walk.cluster)));
  return uncounted.flatMap((node) => {
    const tried = withVoteDelivered(ballot, withVoteSent(ballot, { ...walk, refusal: null }, node), node);
    return has(tallyOf(ballot, tried.cluster), node) ? [] : { node, rule: tried.refusal ?? "vote.eligibleOnly" };
  });
}

/** The proof's witness: every voter sends its vote, then each is counted. */
function poll(ballot: Ballot, start: Walk, voters: NodeSet): Walk | null {
  const counted = tallyOf(ballot, start.cluster);
  const missing = idsOf(difference(voters, counted));
  let walk = missing.reduce((current, voter) => withVoteSent(ballot, current, voter), start);
  let decided: Walk | null = null;
  // Under a strategy that is not monotone, a further vote can undo a win.
  for (const voter of missing) {
    walk = withVoteDelivered(ballot, walk, voter);
    if (ballot.isDecided(walk.cluster)) decided = walk;
  }
  // Votes can become a quorum while they lie counted, and only a delivery makes the leader look again.
  const recounts = decided ? [] : idsOf(counted).map((voter) => withVoteDelivered(ballot, walk, voter));
  return decided ?? recounts.find(({ cluster }) => ballot.isDecided(cluster)) ?? null;
}

/** Polls Q; failing that, as few further nodes as it takes. */
function decide(ballot: Ballot, walk: Walk): Walk | DeadEnd {
  const obstacles = obstaclesTo(ballot, walk);
  const countable = difference(walk.params.nodes, setOf(obstacles.map(({ node }) => node)));
  const { Q } = walk.period;
  const suffices = (voters: NodeSet): boolean => poll(ballot, walk, voters) !== null;
  // One vote can be in the way: a leader that accepts its own publication takes on its committed configuration.
  const choices = [intersection(countable, Q), countable, ...idsOf(countable).map((id) => withoutId(countable, id))];
  const enough = choices.find(suffices) ?? NO_NODES;
  const fewest = idsOf(difference(enough, Q)).reduceRight<NodeSet>(
    (voters, outsider) => (suffices(withoutId(voters, outsider)) ? withoutId(voters, outsider) : voters),
    enough,
  );
  return poll(ballot, walk, fewest) ?? { type: "deadEnd", countable, obstacles };
}

const blocked = (obstacle: Obstacle): DeadEnd => ({ type: "deadEnd", countable: NO_NODES, obstacles: [obstacle] });

function openAndDecide(ballot: Ballot, walk: Walk): Walk | DeadEnd {
  const opened = ballot.open({ ...walk, refusal: null });
  return opened.refusal ? blocked({ node: ballot.counter, rule: opened.refusal }) : decide(ballot, opened);
}

/** Once the counter has applied the reconfiguration that it holds, it needs no quorum of the old configuration. */
function withReconfigurationApplied({ kind, counter }: Ballot, walk: Walk): Walk | null {
  const accepted = nodeOf(walk.cluster, counter).lastAcceptedState;
  const [publication] = isReconfiguring(accepted) ? publicationsOf(walk.cluster.sent, accepted) : [];
  if (!publication) return null;
  // A former leader may yet commit it. A leader that has published further no longer can.
  const committed = kind === "election" ? pursue(publicationBallot(publication), walk) : walk;
  if ("type" in committed) return null;
  const [commit] = sentAbout(committed.cluster.sent, accepted).applyCommit;
  return commit ? take(committed, deliveryOf(committed.cluster.sent, counter, commit)) : null;
}

function pursue(ballot: Ballot, walk: Walk): Walk | DeadEnd {
  const direct = ballot.isDecided(walk.cluster) ? walk : openAndDecide(ballot, walk);
  if (!("type" in direct)) return direct;
  const applied = withReconfigurationApplied(ballot, walk);
  const detour = applied && openAndDecide(ballot, applied);
  return detour && !("type" in detour) ? detour : direct;
}

/** At the goal: the steps by which c counts the rest of Q, of which the conclusions speak. None undoes the goal. */
export function remainingVotes(walk: Walk, start: Cluster): readonly ModelStep[] {
  const ballot = ballotOf(walk.period, start);
  if (!ballot) return [];
  const uncounted = idsOf(difference(walk.period.Q, tallyOf(ballot, walk.cluster)));
  return uncounted.reduce((current, voter) => {
    const tried = withVoteDelivered(ballot, withVoteSent(ballot, current, voter), voter);
    return has(tallyOf(ballot, tried.cluster), voter) && ballot.isDecided(tried.cluster) ? tried : current;
  }, walk).steps;
}

/**
 * Start-joins and deliveries that the period allows and that bring it to its goal: none once it is there.
 * `start` is the cluster in which the period began.
 */
export function wayToGoal(walk: Walk, start: Cluster): Way {
  const ballot = ballotOf(walk.period, start);
  const end = ballot ? pursue(ballot, walk) : blocked({ node: walk.period.c, rule: "nothingPublished" });
  return "type" in end ? end : { type: "way", steps: end.steps };
}
