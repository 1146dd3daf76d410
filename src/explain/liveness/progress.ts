import type { Conclusion } from "../../engine/progress/conclusions";
import { electionVotes } from "../../engine/progress/voteCollection";
import type { DeadEnd, Obstacle } from "../../engine/progress/witness";
import { nodeOf } from "../../model/cluster";
import { reportedKey } from "../../model/messages";
import { modelRulesEdited } from "../../model/missingRule";
import { NO_NODES, type NodeId, type NodeSet } from "../../model/nodeSet";
import { isEdited } from "../../model/params";
import { GUARD_IDS } from "../../model/ruleIds";
import type { HypothesisId } from "../../properties/hypotheses";
import { counted, listed } from "../../scenario/text";
import { quotedRule } from "../rules/titles";
import { fresherThanC, type PeriodScene, shares, termOf } from "./periodScene";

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
  const edited = GUARD_IDS.find((guard) => guard === rule && isEdited(scene.params, guard));
  if (edited) return `the edited rule ${quotedRule(edited)} keeps ${names.node(node)} from being counted`;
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
      const [join] = electionVotes(period).votesSent(cluster, node);
      return fresherThanC(scene, [node], join?.kind === "join" ? reportedKey(join) : undefined);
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
  const rule = period.kind === "election" ? "electionQuorum" : "publishQuorum";
  const short = [state.lastCommittedConfiguration, second].filter((set) => !scene.params.rules[rule](set, votes));
  if (short.includes(NO_NODES)) return `${names.node(period.c)} has no configuration`;
  if (short.length > 0 && isEdited(scene.params, rule))
    return `by the edited rule that is not a quorum of ${listed([...new Set(short)].map(names.set))}`;
  if (short.length > 0) return `that is ${shares(scene, short, votes)}`;
  return period.kind === "election"
    ? "the election strategy asks for more than a quorum"
    : "the votes became a quorum only after they were counted, so one must be delivered again";
}

export function describeDeadEnd({ countable, obstacles }: DeadEnd, scene: PeriodScene): string {
  const { period, names } = scene;
  const reasons = [...new Set(obstacles.map((obstacle) => describeObstacle(obstacle, scene)))].join("; ");
  const goal = period.kind === "election" ? `elects ${names.node(period.c)}` : "commits a state";
  // An edited rule may let other steps help than the votes and deliveries that were tried.
  const isCertain = modelRulesEdited(scene.params).length === 0;
  const opening = isCertain
    ? `No sequence of steps within this period ${goal}`
    : `No way was found within this period that ${goal}`;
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
        ? `It applies only while ${c} is in term ${period.t}, and ${c} has moved on.`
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
  return (
    conclusion.missed &&
    "The goal could be reached when the period began, but the steps taken since then have ruled it out."
  );
}

/** What a failed conclusion teaches. */
export const describeExcuse = (unmet: readonly HypothesisId[]): string =>
  unmet.length === 0
    ? "Every hypothesis held, so this contradicts the theorem."
    : `The theorem does not apply: ${listed(unmet)} did not hold.`;
