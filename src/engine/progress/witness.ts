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
  sizeOf,
  subsetsOf,
  withoutId,
} from "../../model/nodeSet";
import { isEdited } from "../../model/params";
import type { Period } from "../../model/periods";
import { publicationsOf, sentAbout } from "../../model/sent";
import { deliveryOf, type ModelStep } from "../../model/steps";
import { currentPublication } from "../../properties/hypotheses";
import { type Trial, take } from "./trial";
import {
  electionVotes,
  publicationVotes,
  tallyOf,
  type VoteCollection,
  withVoteDelivered,
  withVoteSent,
} from "./voteCollection";

/** Why one node's vote cannot be counted; or, for c, why it can count none. */
export interface Obstacle {
  readonly node: NodeId;
  readonly rule: NonNullable<Trial["refusal"]> | "vote.eligibleOnly" | "nothingPublished";
}

export interface DeadEnd {
  readonly type: "deadEnd";
  /** The nodes whose votes c has counted, or still could. */
  readonly countable: NodeSet;
  readonly obstacles: readonly Obstacle[];
}

export type ProgressWitness = { readonly type: "witness"; readonly steps: readonly ModelStep[] } | DeadEnd;

/** Null in a publication period whose c had published nothing. */
export function voteCollectionOf(period: Period, start: Cluster): VoteCollection | null {
  if (period.kind === "election") return electionVotes(period);
  const s = currentPublication(start, period.c);
  return s ? publicationVotes(s) : null;
}

function obstaclesTo(collection: VoteCollection, trial: Trial): Obstacle[] {
  const uncounted = idsOf(difference(trial.params.nodes, tallyOf(collection, trial.cluster)));
  return uncounted.flatMap((node) => {
    const tried = withVoteDelivered(collection, withVoteSent(collection, { ...trial, refusal: null }, node), node);
    return has(tallyOf(collection, tried.cluster), node) ? [] : { node, rule: tried.refusal ?? "vote.eligibleOnly" };
  });
}

/** The proof's witness: every voter sends its vote, then each is counted. */
function poll(collection: VoteCollection, start: Trial, voters: NodeSet): Trial | null {
  const counted = tallyOf(collection, start.cluster);
  const missing = idsOf(difference(voters, counted));
  let trial = missing.reduce((current, voter) => withVoteSent(collection, current, voter), start);
  let decided: Trial | null = null;
  // Under a strategy that is not monotone, a further vote can undo a win.
  for (const voter of missing) {
    trial = withVoteDelivered(collection, trial, voter);
    if (collection.isDecided(trial.cluster)) decided = trial;
  }
  // Votes can become a quorum while they lie counted, and only a delivery makes the leader look again.
  const recounts = decided ? [] : idsOf(counted).map((voter) => withVoteDelivered(collection, trial, voter));
  return decided ?? recounts.find(({ cluster }) => collection.isDecided(cluster)) ?? null;
}

/** Polling every subset of more nodes would take longer than a frame. */
const MOST_POLLED = 7;

/** Polls Q; failing that, as few further nodes as it takes. */
function decide(collection: VoteCollection, trial: Trial): Trial | DeadEnd {
  const obstacles = obstaclesTo(collection, trial);
  const countable = difference(trial.params.nodes, setOf(obstacles.map(({ node }) => node)));
  const { Q } = trial.period;
  const suffices = (voters: NodeSet): boolean => poll(collection, trial, voters) !== null;
  // One vote can be in the way: a leader that accepts its own publication takes on its committed configuration.
  const choices = [intersection(countable, Q), countable, ...idsOf(countable).map((id) => withoutId(countable, id))];
  // An edited quorum can ask for any set at all.
  const isOwnQuorum = isEdited(trial.params, collection.kind === "election" ? "electionQuorum" : "publishQuorum");
  const others = isOwnQuorum && sizeOf(countable) <= MOST_POLLED ? subsetsOf(countable) : [];
  const enough = [...choices, ...others].find(suffices) ?? NO_NODES;
  const fewest = idsOf(difference(enough, Q)).reduceRight<NodeSet>(
    (voters, outsider) => (suffices(withoutId(voters, outsider)) ? withoutId(voters, outsider) : voters),
    enough,
  );
  return poll(collection, trial, fewest) ?? { type: "deadEnd", countable, obstacles };
}

const blocked = (obstacle: Obstacle): DeadEnd => ({ type: "deadEnd", countable: NO_NODES, obstacles: [obstacle] });

function openAndDecide(collection: VoteCollection, trial: Trial): Trial | DeadEnd {
  const opened = collection.open({ ...trial, refusal: null });
  return opened.refusal ? blocked({ node: collection.counter, rule: opened.refusal }) : decide(collection, opened);
}

/** Once the counter has applied the reconfiguration that it holds, it needs no quorum of the old configuration. */
function withReconfigurationApplied({ kind, counter }: VoteCollection, trial: Trial): Trial | null {
  const accepted = nodeOf(trial.cluster, counter).lastAcceptedState;
  const [publication] = isReconfiguring(accepted) ? publicationsOf(trial.cluster.sent, accepted) : [];
  if (!publication) return null;
  // A former leader may yet commit it. A leader that has published further no longer can.
  const committed = kind === "election" ? pursue(publicationVotes(publication), trial) : trial;
  if ("type" in committed) return null;
  const [commit] = sentAbout(committed.cluster.sent, accepted).applyCommit;
  return commit ? take(committed, deliveryOf(committed.cluster.sent, counter, commit)) : null;
}

function pursue(collection: VoteCollection, trial: Trial): Trial | DeadEnd {
  const direct = collection.isDecided(trial.cluster) ? trial : openAndDecide(collection, trial);
  if (!("type" in direct)) return direct;
  const applied = withReconfigurationApplied(collection, trial);
  const detour = applied && openAndDecide(collection, applied);
  return detour && !("type" in detour) ? detour : direct;
}

/** At the goal: the steps by which c counts the rest of Q, of which the conclusions speak. None undoes the goal. */
export function remainingVotes(trial: Trial, start: Cluster): readonly ModelStep[] {
  const collection = voteCollectionOf(trial.period, start);
  if (!collection) return [];
  const uncounted = idsOf(difference(trial.period.Q, tallyOf(collection, trial.cluster)));
  return uncounted.reduce((current, voter) => {
    const tried = withVoteDelivered(collection, withVoteSent(collection, current, voter), voter);
    return has(tallyOf(collection, tried.cluster), voter) && collection.isDecided(tried.cluster) ? tried : current;
  }, trial).steps;
}

/**
 * Start-joins and deliveries that the period allows and that bring it to its goal: none once it is there.
 * `start` is the cluster in which the period began.
 */
export function witnessFrom(trial: Trial, start: Cluster): ProgressWitness {
  const collection = voteCollectionOf(trial.period, start);
  const end = collection ? pursue(collection, trial) : blocked({ node: trial.period.c, rule: "nothingPublished" });
  return "type" in end ? end : { type: "witness", steps: end.steps };
}
