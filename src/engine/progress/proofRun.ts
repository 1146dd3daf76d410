// The checker asks this of millions of clusters, so it calls the handlers on the nodes alone, and builds no frames.
import { type Cluster, nodeOf } from "../../model/cluster";
import { sameKey } from "../../model/clusterState";
import { type CoordinationState, lastPublishedKey } from "../../model/coordinationState";
import { handle } from "../../model/handle";
import { type Input, inputFor } from "../../model/input";
import type { Message, PublishRequest } from "../../model/messages";
import { idsOf, NO_NODES, type NodeId, type NodeSet, withId } from "../../model/nodeSet";
import { isEligible, type Params } from "../../model/params";
import { hasQuorumOfBoth } from "../../model/quorum";
import type { GuardId } from "../../model/ruleIds";
import { isCommitted, sentAbout, seriesOf } from "../../model/sent";
import { isNoFresher } from "../../properties/hypotheses";
import type { ExistenceTheoremId } from "../../properties/progressTheorems";
import { canReachByCounting, termsBefore } from "./detours";

export interface ProofStep {
  readonly node: NodeId;
  readonly input: Input;
  /** A refused step changes nothing. */
  readonly refusedBy: GuardId | null;
}

export interface ProofRules {
  readonly params: Params;
  /** A voter may enter lower terms first, and c may count its own vote too, and all votes in any order. */
  readonly allowsDetours: boolean;
}

/** The run that the proof of an existence theorem builds, for one choice of c and Q that meets its hypotheses. */
export class ProofRun {
  readonly steps: ProofStep[] = [];
  reachesGoal = false;
  /** By id: the nodes that have taken a step. */
  private readonly changed: CoordinationState[] = [];

  constructor(
    private readonly rules: ProofRules,
    private readonly start: Cluster,
    readonly c: NodeId,
    readonly t: number,
    readonly Q: NodeSet,
  ) {}

  node(id: NodeId): CoordinationState {
    return this.changed[id] ?? nodeOf(this.start, id);
  }

  /** Returns what the step sends. */
  take(node: NodeId, input: Input): Message | null {
    const effect = handle(this.rules.params, this.node(node), input);
    this.steps.push({ node, input, refusedBy: typeof effect === "string" ? effect : null });
    if (typeof effect === "string") return null;
    this.changed[node] = effect.node;
    return effect.sent;
  }

  startJoin(node: NodeId): Message | null {
    const { rules, c: candidate, t } = this;
    const between = rules.allowsDetours ? termsBefore(rules.params, this.node(node), candidate, t) : [];
    for (const term of between) this.take(node, { kind: "startJoin", candidate, term });
    return this.take(node, { kind: "startJoin", candidate, term: t });
  }

  /** Has c handle the votes that were sent, and returns what it sends in turn. */
  count(votes: readonly (Message | null)[]): (Message | null)[] {
    return votes.map((vote) => vote && this.take(this.c, inputFor(vote)));
  }
}

const thoseSent = (messages: readonly (Message | null)[]): Message[] => messages.filter((message) => message !== null);

function election(rules: ProofRules, cluster: Cluster, c: NodeId, Q: NodeSet): ProofRun {
  const voters = idsOf(Q);
  const t =
    1 + voters.reduce((term, id) => Math.max(term, nodeOf(cluster, id).currentTerm), nodeOf(cluster, c).currentTerm);
  const run = new ProofRun(rules, cluster, c, t, Q);
  const own = run.startJoin(c);
  const candidate = run.node(c);
  const votes = voters.map((voter) => (voter === c ? own : run.startJoin(voter)));
  run.count(votes);
  const isWon = (node: CoordinationState): boolean => node.currentTerm === t && node.electionWon;
  run.reachesGoal =
    isWon(run.node(c)) ||
    (rules.allowsDetours && canReachByCounting(rules.params, candidate, thoseSent([own, ...votes]), isWon));
  return run;
}

function publication(rules: ProofRules, cluster: Cluster, s: PublishRequest, Q: NodeSet): ProofRun {
  const run = new ProofRun(rules, cluster, s.from, s.state.term, Q);
  const known = sentAbout(cluster.sent, s.state).publishResponse;
  const acknowledgements = idsOf(Q).map((voter) => {
    if (run.node(voter).currentTerm < run.t) run.startJoin(voter);
    return known.find(({ from, to }) => from === voter && to === run.c) ?? run.take(voter, inputFor(s));
  });
  const isCommit = (sent: Message | null): boolean => sent?.kind === "applyCommit" && sameKey(sent, s.state);
  run.reachesGoal = run.count(acknowledgements).some(isCommit);
  if (run.reachesGoal || !rules.allowsDetours) return run;
  const own = known.filter(({ from, to }) => from === run.c && to === run.c);
  const others = thoseSent(acknowledgements).filter(({ from }) => from !== run.c);
  run.reachesGoal = canReachByCounting(rules.params, nodeOf(cluster, run.c), [s, ...own, ...others], (_, sent) =>
    isCommit(sent),
  );
  return run;
}

/** The sets of eligible nodes that each pass a test. A set comes after its subsets. */
function setsOf(params: Params, { nodes }: Cluster, test: (node: CoordinationState) => boolean): NodeSet[] {
  const sets = [NO_NODES];
  for (const node of nodes) {
    if (!isEligible(params, node.localNode) || !test(node)) continue;
    for (let index = 0, { length } = sets; index < length; index++) {
      sets.push(withId(sets[index] as NodeSet, node.localNode));
    }
  }
  return sets;
}

type Visit = (run: ProofRun) => boolean;

function someElection(rules: ProofRules, cluster: Cluster, c: CoordinationState, visit: Visit): boolean {
  const { params } = rules;
  const accepted = c.lastAcceptedState;
  if (!hasQuorumOfBoth(accepted, params.eligible)) return false;
  return setsOf(params, cluster, (node) => isNoFresher(node, accepted)).some(
    (Q) => hasQuorumOfBoth(accepted, Q) && visit(election(rules, cluster, c.localNode, Q)),
  );
}

function somePublication(rules: ProofRules, cluster: Cluster, c: CoordinationState, visit: Visit): boolean {
  const { params } = rules;
  const key = lastPublishedKey(c);
  if (!c.electionWon || isCommitted(cluster.sent, key)) return false;
  // With rules changed, several publications can share the key. A cluster does not tell which came last, so each counts,
  // and Q must be a quorum for them all: a run that is shown as stuck has to meet the hypotheses for the last.
  const candidates = seriesOf(cluster.sent, key, c.localNode).publications.toArray().reverse();
  const states = [c.lastAcceptedState, ...candidates.map(({ state }) => state)];
  return candidates.some((s) =>
    setsOf(params, cluster, (node) => node.currentTerm <= c.currentTerm).some(
      (Q) => states.every((state) => hasQuorumOfBoth(state, Q)) && visit(publication(rules, cluster, s, Q)),
    ),
  );
}

/** A proof's run for c, and any Q, that does not reach its goal. `onRun` hears of each one tried. */
export function failedProofRunFor(
  theorem: ExistenceTheoremId,
  rules: ProofRules,
  cluster: Cluster,
  c: CoordinationState,
  onRun?: (run: ProofRun) => void,
): ProofRun | null {
  const some = theorem === "election_possible" ? someElection : somePublication;
  let failed: ProofRun | null = null;
  const visit: Visit = (run) => {
    onRun?.(run);
    if (!run.reachesGoal) failed = run;
    return !run.reachesGoal;
  };
  if (isEligible(rules.params, c.localNode)) some(rules, cluster, c, visit);
  return failed;
}

/** Null if the theorem's proof works from this cluster, for every c and Q. */
export const failedProofRun = (theorem: ExistenceTheoremId, rules: ProofRules, cluster: Cluster): ProofRun | null =>
  cluster.nodes.reduce<ProofRun | null>((failed, c) => failed ?? failedProofRunFor(theorem, rules, cluster, c), null);
