import { advanceAll } from "../../engine/advance";
import type { Frame } from "../../engine/frame";
import { areInTouch } from "../../engine/network";
import { attempt } from "../../model/attempt";
import { highestTerm, nodeOf } from "../../model/cluster";
import { difference, idsOf, NO_NODES, type NodeId, type NodeSet, setOf, withoutId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { electionPeriod, type Period, publicationPeriod } from "../../model/periods";
import { currentPublication, hypothesesOf, isQuorumOfAll, requiredQuorums } from "../../properties/hypotheses";
import type { Scenario, Step, StepOf } from "../../scenario/scenario";
import { isToolAllowed } from "../../scenario/tools";
import { faultBlocking } from "../blockingFault";
import { elect } from "../nodeShortcuts";

export function beginStep({ kind, c, t, Q }: Period): StepOf<"beginElection" | "beginPublication"> {
  return kind === "election"
    ? { kind: "beginElection", node: c, term: t, voters: idsOf(Q) }
    : { kind: "beginPublication", node: c, voters: idsOf(Q) };
}

export const unmetCount = (params: Params, frame: Frame, period: Period): number =>
  hypothesesOf(params, frame, period).filter(({ holds }) => !holds).length;

/** Q without the members that break a hypothesis, if that leaves a quorum. */
export function withSuitableVoters(params: Params, frame: Frame, period: Period): Period {
  const culprits = setOf(hypothesesOf(params, frame, period).flatMap((hypothesis) => hypothesis.culprits));
  const Q = difference(period.Q, culprits);
  return isQuorumOfAll(requiredQuorums(frame.cluster, period), Q) ? { ...period, Q } : period;
}

const isOutOfTouch = ({ network }: Frame, c: NodeId, id: NodeId): boolean => !areInTouch(network, c, id);

/** For a given c: a quorum with no member to spare that meets the hypotheses, where there is one. */
export function proposeFor(params: Params, frame: Frame, kind: Period["kind"], c: NodeId): Period {
  const { cluster } = frame;
  const widest =
    kind === "election"
      ? electionPeriod(cluster, c, highestTerm(cluster) + 1, params.eligible)
      : publicationPeriod(cluster, c, params.eligible);
  const period = withSuitableVoters(params, frame, widest);
  const configurations = requiredQuorums(cluster, period);
  const worth = (id: NodeId): number => (isOutOfTouch(frame, c, id) ? 0 : id === c ? 2 : 1);
  const Q = idsOf(period.Q)
    .sort((a, b) => worth(a) - worth(b) || b - a)
    .reduce<NodeSet>(
      (set, id) => (isQuorumOfAll(configurations, withoutId(set, id)) ? withoutId(set, id) : set),
      period.Q,
    );
  return { ...period, Q };
}

/** The choice that meets the most hypotheses; of those, one that no fault hinders, in the highest term. */
export function proposePeriod(params: Params, frame: Frame, kind: Period["kind"]): Period {
  const rate = (period: Period): number =>
    2 * unmetCount(params, frame, period) + Number(idsOf(period.Q).some((id) => isOutOfTouch(frame, period.c, id)));
  return idsOf(params.nodes)
    .map((c) => proposeFor(params, frame, kind, c))
    .reduce((best, period) => ((rate(period) - rate(best) || best.t - period.t) < 0 ? period : best));
}

/** Where choosing c and Q is the student's work, nothing is proposed: c is the first node, and Q is empty. */
export function startingPeriod(
  scenario: Scenario,
  params: Params,
  frame: Frame,
  kind: Period["kind"],
  c?: NodeId,
): Period {
  if (!scenario.lesson?.exercise || isToolAllowed(scenario, "finish"))
    return proposeFor(params, frame, kind, c ?? proposePeriod(params, frame, "election").c);
  return { ...proposeFor(params, frame, kind, c ?? (idsOf(params.nodes)[0] as NodeId)), Q: NO_NODES };
}

/** The steps that make c a leader, outside any period. None if they would not. */
export function openingElection(params: Params, frame: Frame, c: NodeId): Step[] {
  const ending: Step[] = frame.period ? [{ kind: "endPeriod" }] : [];
  const steps = [...ending, ...elect(params, advanceAll(params, frame, ending), c)];
  const isBlocked = steps.some((step) => step.kind === "requestVotes" && faultBlocking(frame, step));
  return !isBlocked && nodeOf(advanceAll(params, frame, steps).cluster, c).electionWon ? steps : [];
}

/** The steps that give a leader an s of which nothing is counted yet. None if it has one, or cannot publish. */
export function openingPublication(params: Params, frame: Frame, c: NodeId, value: string): Step[] {
  const { cluster, period } = frame;
  const step = { kind: "clientValue", node: c, state: { value } } as const;
  const hasFreshOne = currentPublication(cluster, c) && nodeOf(cluster, c).publishVotes === NO_NODES;
  if (hasFreshOne || faultBlocking(frame, step) || attempt(params, cluster, null, step).type === "refused") return [];
  return period ? [{ kind: "endPeriod" }, step] : [step];
}
