import type { Frame } from "../../engine/frame";
import type { OpenPeriod } from "../../engine/periods";
import { nodeOf } from "../../model/cluster";
import { keyId } from "../../model/clusterState";
import type { ApplyCommit } from "../../model/messages";
import { idsOf, type NodeId } from "../../model/nodeSet";
import type { Period } from "../../model/periods";
import { sentAbout } from "../../model/sent";
import { currentPublication } from "../../properties/hypotheses";
import type { Definitions } from "./definitions";
import { comment, int, list } from "./syntax";

const elected = (cluster: string, node: NodeId, term: number): string =>
  `(${cluster}.node ${node}).currentTerm = ${term} ∧ (${cluster}.node ${node}).electionWon = true`;

const committed = (definitions: Definitions, cluster: string, commit: ApplyCommit): string =>
  `Committed ${cluster} ${commit.term} ${int(commit.version)} := ⟨P.dn ${commit.from}, ${definitions.sentProof(commit)}⟩`;

/** The theorem that a step has won an election or committed a state, if it has. */
export function milestoneTheorem(definitions: Definitions, { index, milestone, outcome }: Frame): string | null {
  if (!milestone || outcome.type !== "accepted") return null;
  const { node, sent } = outcome;
  return sent?.kind === "applyCommit"
    ? `theorem committed${index} : ${committed(definitions, `W${index}`, sent)}`
    : `theorem elected${index} : ${elected(`W${index}`, node.localNode, node.currentTerm)} := ⟨rfl, rfl⟩`;
}

/** The relation that holds between a period's first cluster and each later one. */
export function executionOf({ kind, c, t, Q, k }: Period): string {
  const shared = `P ${c} ${t} ${list(idsOf(Q))}`;
  return kind === "election" ? `ElectionExec ${shared} ${k.term} ${int(k.version)}` : `PublicationExec ${shared}`;
}

/** The theorem that the period's parameters are those of the cluster in which it begins. */
export function startTheorem({ kind, c, t, k, beganAt }: OpenPeriod, cluster: string): string {
  const node = `(${cluster}.node ${c})`;
  const claim =
    kind === "election"
      ? `${node}.lastAcceptedTerm = ${k.term} ∧ ${node}.lastAcceptedVersion = ${k.version} := ⟨rfl, rfl⟩`
      : `${node}.currentTerm = ${t} := rfl`;
  return `theorem period${beganAt}_start : ${claim}`;
}

/** The theorem about what a period has achieved in its last frame. */
export function outcomeTheorem(definitions: Definitions, period: OpenPeriod, last: Frame, cluster: string): string {
  const { c, t, beganAt } = period;
  if (period.kind === "election") {
    const { currentTerm, electionWon } = nodeOf(last.cluster, c);
    return currentTerm === t && electionWon
      ? `theorem period${beganAt}_elected : ${elected(cluster, c, t)} := ⟨rfl, rfl⟩`
      : `theorem period${beganAt}_not_elected : ¬(${elected(cluster, c, t)}) := by decide`;
  }
  const state = currentPublication(period.start, c)?.state;
  const commit = state && sentAbout(last.cluster.sent, state).applyCommit[0];
  if (commit) return `theorem period${beganAt}_committed : ${committed(definitions, cluster, commit)}`;
  return comment(state ? `It ends before ${keyId(state)} is committed.` : "Its node had no publication to commit.");
}
