import { type Cluster, nodeOf } from "../model/cluster";
import { type ClusterState, freshness, type Key } from "../model/clusterState";
import { reportedKey } from "../model/messages";
import { modelRulesOff } from "../model/missingRule";
import { intersection, NO_NODES, type NodeId, type NodeSet, sizeOf, withId } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { Period } from "../model/periods";
import { hasQuorum, quorumSize } from "../model/quorum";
import { currentPublication, type Hypothesis, type HypothesisId, requiredQuorums } from "../properties/hypotheses";
import { incompatibleBootstraps } from "../properties/notions";
import { electionBallot } from "../scenario/progress/ballots";
import type { Conclusion } from "../scenario/progress/conclusions";
import type { Reading, StretchVerdict } from "../scenario/progress/stretch";
import type { DeadEnd, Obstacle } from "../scenario/progress/witness";
import { counted, keyName, listed, type Names, stateName } from "./names";
import { freshnessName } from "./refusals";
import { EXCLUSION_TEXTS } from "./rules";

/** A period, and the cluster that a sentence about it describes. */
export interface PeriodScene {
  readonly params: Params;
  readonly period: Period;
  readonly cluster: Cluster;
  readonly names: Names;
}

const acceptedBy = ({ cluster }: PeriodScene, id: NodeId): ClusterState => nodeOf(cluster, id).lastAcceptedState;

const termOf = ({ cluster, names }: PeriodScene, id: NodeId): string =>
  `${names.node(id)} is in term ${nodeOf(cluster, id).currentTerm}`;

function fresherThanC(scene: PeriodScene, id: NodeId, key: Key = freshness(acceptedBy(scene, id))): string {
  const { names, period } = scene;
  const own = freshness(acceptedBy(scene, period.c));
  const ownName = own.term === 0 && key.term > 0 ? "initial state" : freshnessName(own);
  return `${names.node(id)} holds ${freshnessName(key)}, fresher than ${names.node(period.c)}’s ${ownName}`;
}

/** “2 of {N1, N2, N3}”, for each distinct configuration. */
function shares({ names }: PeriodScene, configurations: readonly NodeSet[], votes: NodeSet): string {
  return listed(
    [...new Set(configurations)].map((set) => {
      const needs = hasQuorum(set, votes) ? "" : `, where a quorum is ${quorumSize(set)}`;
      return `${sizeOf(intersection(set, votes))} of ${names.set(set)}${needs}`;
    }),
  );
}

function quorumHypothesis(scene: PeriodScene, holds: boolean): string {
  const { cluster, period, names } = scene;
  const configurations = requiredQuorums(cluster, period);
  if (configurations.includes(NO_NODES)) return `${names.node(period.c)} has no configuration to be a quorum of`;
  const short = configurations.filter((set) => !hasQuorum(set, period.Q));
  if (holds) return `Q is a quorum: ${shares(scene, configurations, period.Q)}`;
  return short.length > 0 ? `Q has only ${shares(scene, short, period.Q)}` : "There is no state s to be a quorum for";
}

function termHypothesis(scene: PeriodScene, culprits: readonly NodeId[]): string {
  const { period, names } = scene;
  const { kind, c, t, Q } = period;
  const terms = listed(culprits.map((id) => termOf(scene, id)));
  if (kind === "publication") return terms ? `${terms}, past ${t}` : `No member of Q is past term ${t}`;
  const inside = withId(Q, c);
  return terms ? `${terms}, not below ${t}` : `${names.list(inside)} ${isAre(inside)} below term ${t}`;
}

const isAre = (nodes: NodeSet | readonly NodeId[]): string =>
  (typeof nodes === "number" ? sizeOf(nodes) : nodes.length) === 1 ? "is" : "are";

/** What holds or fails, with real values. The scene's cluster is the one in which the period begins. */
export function describeHypothesis({ id, holds, culprits }: Hypothesis, scene: PeriodScene): string {
  const { params, period, cluster, names } = scene;
  const c = names.node(period.c);
  switch (id) {
    case "hc":
      return `${c} is ${holds ? "" : "not "}eligible to lead`;
    case "hQ":
      return holds ? "Every member of Q may vote" : `${names.list(culprits)} ${isAre(culprits)} not eligible to vote`;
    case "hterm":
      return termHypothesis(scene, culprits);
    case "hfresh":
      return holds
        ? `Nobody in Q is fresher than ${c}, at ${keyName(acceptedBy(scene, period.c))}`
        : culprits.map((culprit) => fresherThanC(scene, culprit)).join("; ");
    case "hconf":
      return `${c} is ${holds ? "" : "not "}bootstrapped`;
    case "hquorum":
      return quorumHypothesis(scene, holds);
    case "hwon":
      return holds ? `${c} leads term ${period.t}` : `${c} is not a leader`;
    case "hs": {
      const s = currentPublication(cluster, period.c);
      return s ? `${c} has published s = ${stateName(s.state)}` : `${c} has no publication under way in its term`;
    }
    case "hpv":
      return holds
        ? `${c} has counted no acknowledgement yet`
        : `${c} has already counted ${names.list(nodeOf(cluster, period.c).publishVotes)}`;
    case "hP": {
      const rivals = incompatibleBootstraps(params);
      return rivals
        ? `${listed(rivals.map(names.set))} can each bootstrap a cluster of their own`
        : "The bootstrap configurations are compatible";
    }
    case "hes":
      return `The election strategy is ${holds ? "" : "not "}the default`;
    case "hW":
      return holds ? "Every rule is on" : `${counted(modelRulesOff(params).length, "rule is", "rules are")} off`;
  }
}

function pastTerm(scene: PeriodScene, node: NodeId): string {
  const { c, t } = scene.period;
  const name = scene.names.node(node);
  if (nodeOf(scene.cluster, node).currentTerm !== t) return `${termOf(scene, node)}, past ${t}`;
  return node === c && !nodeOf(scene.cluster, c).startedJoinSinceLastReboot
    ? `${name} has restarted in term ${t}, so it counts no votes there`
    : `${name} is in term ${t} without a vote for ${scene.names.node(c)}`;
}

function describeObstacle({ node, rule }: Obstacle, scene: PeriodScene): string {
  const { period, cluster, names } = scene;
  const c = names.node(period.c);
  switch (rule) {
    case "nothingPublished":
      return `${c} had no publication under way when the period began, and the period excludes a new one`;
    case "startJoin.eligibleCandidate":
      return `${c} is not eligible to lead`;
    case "vote.eligibleOnly":
      return `${names.node(node)} is not eligible to vote`;
    case "join.bootstrapped":
      return `${c} is not bootstrapped, and the period excludes that`;
    case "join.startedSinceRestart":
      return pastTerm(scene, period.c);
    case "startJoin.higherTerm":
    case "publish.sameTerm":
      return pastTerm(scene, node);
    case "join.acceptedTerm":
    case "join.acceptedVersion": {
      const [join] = electionBallot(period).votesSent(cluster, node);
      return fresherThanC(scene, node, join?.kind === "join" ? reportedKey(join) : undefined);
    }
    case "respond.elected":
      return `${c} is not a leader`;
    default:
      return `the rule ${rule} keeps ${names.node(node)} from being counted`;
  }
}

/** Why votes that are all there do not decide. */
function shortfall(scene: PeriodScene, votes: NodeSet): string {
  const { period, cluster, names } = scene;
  const { lastAcceptedState: state, lastPublishedConfiguration } = nodeOf(cluster, period.c);
  const second = period.kind === "election" ? state.lastAcceptedConfiguration : lastPublishedConfiguration;
  const short = [state.lastCommittedConfiguration, second].filter((set) => !hasQuorum(set, votes));
  if (short.includes(NO_NODES)) return `${names.node(period.c)} has no configuration`;
  if (short.length > 0) return `that is ${shares(scene, short, votes)}`;
  return period.kind === "election"
    ? "the election strategy asks for more than a quorum"
    : "the votes became a quorum only after they were counted, so one must be delivered again";
}

export function describeDeadEnd({ countable, obstacles }: DeadEnd, scene: PeriodScene): string {
  const { period, names } = scene;
  const reasons = [...new Set(obstacles.map((obstacle) => describeObstacle(obstacle, scene)))].join("; ");
  const goal = period.kind === "election" ? `elects ${names.node(period.c)}` : "commits a state";
  const opening = `No way within this period ${goal}`;
  if (countable === NO_NODES) return `${opening}: ${reasons}.`;
  const most = `${names.node(period.c)} can count only ${names.list(countable)}, and ${shortfall(scene, countable)}`;
  return `${opening}. ${most}.${reasons && ` ${reasons}.`}`;
}

function describeWait(conclusion: Conclusion & { status: "waiting" }, scene: PeriodScene): string {
  const { period, cluster, names } = scene;
  const c = names.node(period.c);
  switch (conclusion.on) {
    case "term":
      return nodeOf(cluster, period.c).currentTerm > period.t
        ? `Speaks only of ${c} in term ${period.t}, which it has passed.`
        : `Waits for ${c} to enter term ${period.t}.`;
    case "sending":
      return `Holds so far. Waits for ${names.list(conclusion.nodes)} to ${period.kind === "election" ? "vote" : "acknowledge"}.`;
    case "counting":
      return `Waits for ${c} to count ${names.list(conclusion.nodes)}.`;
    case "steps":
      return `${counted(conclusion.count, "more step")} would do it.`;
  }
}

function describeFailure(conclusion: Conclusion & { status: "failed" }, scene: PeriodScene): string {
  const { period, cluster, names } = scene;
  if (conclusion.by === "deadEnd") return describeDeadEnd(conclusion.deadEnd, scene);
  if (conclusion.by === "obstacle") return `Fails here: ${describeObstacle(conclusion.obstacle, scene)}.`;
  const { joinVotes, publishVotes } = nodeOf(cluster, period.c);
  const votes = period.kind === "election" ? joinVotes : publishVotes;
  return `Fails here: ${names.node(period.c)} has counted all of Q, but ${shortfall(scene, votes)}.`;
}

/** Undefined for a conclusion that is simply fulfilled. */
export function describeConclusion(conclusion: Conclusion, scene: PeriodScene): string | undefined {
  if (conclusion.status === "waiting") return describeWait(conclusion, scene);
  if (conclusion.status === "failed") return describeFailure(conclusion, scene);
  return conclusion.missed && "There was a way from the period’s start. The steps taken since have left it.";
}

/** What a failed conclusion teaches. */
export const describeExcuse = (unmet: readonly HypothesisId[]): string =>
  unmet.length === 0
    ? "Every hypothesis held, so this contradicts the theorem."
    : `The theorem does not apply: ${listed(unmet)} did not hold.`;

/** The scene's cluster is the one in which the period begins. */
export function describeGoal({ period, cluster, names }: PeriodScene): string {
  const c = names.node(period.c);
  if (period.kind === "election") return `${c} leads term ${period.t}`;
  const s = currentPublication(cluster, period.c);
  return `${c} commits ${s ? stateName(s.state) : "a state"}`;
}

/** “c = N1, t = 2, Q = {N1, N2}”. */
export const describeChoice = ({ c, t, Q }: Period, names: Names): string =>
  `c = ${names.node(c)}, t = ${t}, Q = ${names.set(Q)}`;

function describeFit({ period, reachesGoal, isIdle }: Reading): string {
  if (isIdle) return "But nobody stands in that term, and no leader has a publication under way.";
  if (!reachesGoal) return "They do not bring it to its goal.";
  return period.kind === "election" ? "They elect its candidate." : "They commit its state.";
}

export function describeStretch({ best, idle }: StretchVerdict, names: Names): { title: string; detail: string } {
  const { period, spoiler } = best;
  if (!spoiler) {
    const detail = `These steps fit ${describeChoice(period, names)}. ${describeFit(best)}`;
    return { title: `Yes, a stable ${period.kind}`, detail };
  }
  const longest = best.isIdle ? "" : `The ${period.kind} with ${describeChoice(period, names)} lasts longest. `;
  const vacuous = idle
    ? ` They fit only an election in which nobody stands: ${describeChoice(idle.period, names)}.`
    : "";
  return {
    title: idle ? `Step ${spoiler.step} spoils the ${period.kind}` : `No, step ${spoiler.step} spoils it`,
    detail: longest + EXCLUSION_TEXTS[spoiler.rule] + vacuous,
  };
}
