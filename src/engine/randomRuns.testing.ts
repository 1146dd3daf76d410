import { highestTerm } from "../model/cluster";
import { idsOf, NO_NODES, type NodeId } from "../model/nodeSet";
import { isEligible, type Params } from "../model/params";
import type { RuleId } from "../model/ruleIds";
import { Random } from "../random/random";
import {
  type ClusterSetup,
  type Delivery,
  newScenario,
  plainCluster,
  type Scenario,
  type Step,
} from "../scenario/scenario";
import { advance } from "./advance";
import type { Frame } from "./frame";
import { firstFrame, paramsOf, type Run } from "./replay";

/** Which steps beside the model's own a run takes. */
export interface Layers {
  /** Begins and ends stable periods, whether or not their hypotheses hold. */
  readonly periods?: boolean;
  /** Opens and closes pre-voting rounds, and changes health and modes. */
  readonly preVotes?: boolean;
}

export interface RandomRunOptions extends Layers {
  readonly seed: number;
  /** All nodes; 3 by default. */
  readonly size?: number;
  /** 100 by default. */
  readonly steps?: number;
  /** How many of the nodes, the last ones, are not eligible. */
  readonly nonEligible?: number;
  readonly rulesOff?: readonly RuleId[];
}

interface Scene {
  readonly random: Random;
  readonly params: Params;
  readonly frame: Frame;
}

const anyNode = ({ random, params }: Scene): NodeId => random.pick(idsOf(params.nodes));

function election({ random, params, frame }: Scene): Step {
  const term = Math.max(1, highestTerm(frame.cluster) + (random.chance(0.85) ? 1 : 0));
  return { kind: "requestVotes", node: random.pick(idsOf(params.eligible)), term };
}

function write(scene: Scene): Step {
  const { random, params, frame } = scene;
  const leaders = frame.cluster.nodes.filter((node) => node.electionWon);
  if (leaders.length === 0) return election(scene);
  const voters = random.chance(0.25) ? random.subset(idsOf(params.eligible), 0.75) : [];
  return {
    kind: "clientValue",
    node: random.chance(0.97) ? random.pick(leaders).localNode : anyNode(scene),
    state: { value: `v${frame.index + 1}`, ...(voters.length > 0 ? { lastAcceptedConfiguration: voters } : {}) },
  };
}

function restart(scene: Scene): Step {
  const { random, params } = scene;
  const node = anyNode(scene);
  // A voter loses its disk only where a rule is off.
  const blank = { term: 0, version: 0, lastCommittedConfiguration: [], lastAcceptedConfiguration: [] };
  if (isEligible(params, node) && random.chance(0.8)) {
    return random.chance(0.8) ? { kind: "restart", node } : { kind: "restart", node, state: blank };
  }
  return random.chance(0.5) ? { kind: "restartAny", node } : { kind: "restartAny", node, term: 0, state: blank };
}

function periodStep(scene: Scene): Step {
  const { random, params, frame } = scene;
  if (frame.period) return { kind: "endPeriod" };
  const voters = random.subset(idsOf(params.eligible), 0.8);
  const leader = frame.cluster.nodes.findLast((node) => node.electionWon);
  return leader && random.chance(0.6)
    ? { kind: "beginPublication", node: leader.localNode, voters }
    : { kind: "beginElection", node: anyNode(scene), term: highestTerm(frame.cluster) + 1, voters };
}

function preVoteStep(scene: Scene): Step {
  const { random } = scene;
  const node = anyNode(scene);
  return random.pick<Step>([
    { kind: "openRound", node },
    { kind: "openRound", node },
    { kind: "openRound", node },
    { kind: "becomeCandidate", node },
    { kind: "becomeCandidate", node },
    { kind: "becomeFollower", node, leader: anyNode(scene) },
    { kind: "setHealth", node, healthy: random.chance(0.75) },
    { kind: "closeRound", node },
  ]);
}

function bootstrap({ random, params, frame }: Scene): Step | null {
  const blank = frame.cluster.nodes.filter(
    ({ localNode, lastAcceptedState }) =>
      isEligible(params, localNode) && lastAcceptedState.lastAcceptedConfiguration === NO_NODES,
  );
  if (blank.length === 0 || params.initConfs.length === 0) return null;
  return { kind: "bootstrap", node: random.pick(blank).localNode, configuration: idsOf(random.pick(params.initConfs)) };
}

/** Mostly delivers what is in flight, since uniformly random steps would hardly ever elect or commit. */
function nextStep(scene: Scene, pending: Delivery[], delivered: readonly Delivery[], layers: Layers): Step {
  const { random, frame } = scene;
  const first = random.chance(frame.index < 10 ? 0.8 : 0.05) && bootstrap(scene);
  if (first) return first;
  if (layers.periods && random.chance(0.04)) return periodStep(scene);
  if (layers.preVotes && random.chance(0.12)) return preVoteStep(scene);
  if (random.chance(0.015)) return restart(scene);
  if (delivered.length > 0 && random.chance(0.05)) return random.pick(delivered.slice(-40));
  const isImpatient = random.chance(Math.min(0.1, 0.7 / frame.cluster.nodes.length ** 2));
  if (pending.length === 0 || isImpatient) return random.chance(0.15) ? election(scene) : write(scene);
  const [delivery] = pending.splice(random.below(random.chance(0.5) ? pending.length : 1), 1) as [Delivery];
  return random.chance(0.06) ? { kind: "drop", delivery } : delivery;
}

/** The frames of `count` random steps from `start` on. A few of the steps are refused. */
export function randomFrames(
  random: Random,
  params: Params,
  start: Frame,
  count: number,
  layers: Layers = {},
): Frame[] {
  const frames: Frame[] = [];
  const pending = [...start.traffic.inFlight.values()].sort((a, b) => a.sentAt - b.sentAt).map((f) => f.delivery);
  const delivered = [...start.traffic.settled.values()].map((envelope) => envelope.delivery);
  for (let frame = start; frames.length < count; ) {
    let next = advance(params, frame, nextStep({ random, params, frame }, pending, delivered, layers));
    if (next.envelope && next.step?.kind !== "drop") delivered.push(next.envelope.delivery);
    if (next.outcome.type === "refused" && random.chance(0.85)) {
      if (next.envelope?.status !== "inFlight") continue;
      next = advance(params, frame, { kind: "drop", delivery: next.envelope.delivery });
    }
    pending.push(...next.sentEnvelopes.map((envelope) => envelope.delivery));
    frames.push(next);
    frame = next;
  }
  return frames;
}

/** A run that elects, commits, reconfigures, restarts, drops and repeats. The same options give the same run. */
export function randomRun(options: RandomRunOptions): Run {
  const { seed, size = 3, steps = 100, nonEligible = 0, rulesOff = [] } = options;
  const voters = plainCluster(size - nonEligible);
  const setup: ClusterSetup = {
    ...voters,
    nodes: plainCluster(size).nodes.map((node) => voters.nodes[node.id - 1] ?? { ...node, eligible: false }),
    ...(rulesOff.length > 0 ? { rulesOff } : {}),
  };
  const params = paramsOf(setup);
  const start = firstFrame(setup);
  const frames = randomFrames(new Random(seed), params, start, steps, options);
  return { setup, params, steps: frames.flatMap(({ step }) => step ?? []), frames: [start, ...frames] };
}

export function randomScenario(options: RandomRunOptions): Scenario {
  const { setup, steps } = randomRun(options);
  return newScenario(setup, steps);
}
