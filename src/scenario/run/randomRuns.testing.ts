import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { highestTerm } from "../../model/cluster";
import { idsOf, NO_NODES, type NodeId } from "../../model/nodeSet";
import { isEligible, type Params } from "../../model/params";
import type { RuleId } from "../../model/ruleIds";
import { type ClusterSetup, type Delivery, newScenario, plainCluster, type Scenario, type Step } from "../scenario";
import { advance } from "./advance";
import type { Frame } from "./frame";
import { firstFrame, paramsOf, type Run } from "./replay";

export interface Dice {
  below(bound: number): number;
  chance(percent: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  subset<Item>(items: readonly Item[], percent: number): Item[];
}

export function diceOf(seed: number): Dice {
  const generator = xoroshiro128plus(seed);
  // The first numbers drawn from neighbouring seeds are alike.
  generator.jump();
  const below = (bound: number): number => uniformInt(generator, 0, bound - 1);
  const chance = (percent: number): boolean => below(1000) < percent * 10;
  return {
    below,
    chance,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item,
    subset: (items, percent) => items.filter(() => chance(percent)),
  };
}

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
  readonly dice: Dice;
  readonly params: Params;
  readonly frame: Frame;
}

const anyNode = ({ dice, params }: Scene): NodeId => dice.pick(idsOf(params.nodes));

function election({ dice, params, frame }: Scene): Step {
  const term = Math.max(1, highestTerm(frame.cluster) + (dice.chance(85) ? 1 : 0));
  return { kind: "requestVotes", node: dice.pick(idsOf(params.eligible)), term };
}

function write(scene: Scene): Step {
  const { dice, params, frame } = scene;
  const leaders = frame.cluster.nodes.filter((node) => node.electionWon);
  if (leaders.length === 0) return election(scene);
  const voters = dice.chance(25) ? dice.subset(idsOf(params.eligible), 75) : [];
  return {
    kind: "clientValue",
    node: dice.chance(97) ? dice.pick(leaders).localNode : anyNode(scene),
    state: { value: `v${frame.index + 1}`, ...(voters.length > 0 ? { lastAcceptedConfiguration: voters } : {}) },
  };
}

function restart(scene: Scene): Step {
  const { dice, params } = scene;
  const node = anyNode(scene);
  // A voter loses its disk only where a rule is off.
  const blank = { term: 0, version: 0, lastCommittedConfiguration: [], lastAcceptedConfiguration: [] };
  if (isEligible(params, node) && dice.chance(80)) {
    return dice.chance(80) ? { kind: "restart", node } : { kind: "restart", node, state: blank };
  }
  return dice.chance(50) ? { kind: "restartAny", node } : { kind: "restartAny", node, term: 0, state: blank };
}

function periodStep(scene: Scene): Step {
  const { dice, params, frame } = scene;
  if (frame.period) return { kind: "endPeriod" };
  const voters = dice.subset(idsOf(params.eligible), 80);
  const leader = frame.cluster.nodes.findLast((node) => node.electionWon);
  return leader && dice.chance(60)
    ? { kind: "beginPublication", node: leader.localNode, voters }
    : { kind: "beginElection", node: anyNode(scene), term: highestTerm(frame.cluster) + 1, voters };
}

function preVoteStep(scene: Scene): Step {
  const { dice } = scene;
  const node = anyNode(scene);
  return dice.pick<Step>([
    { kind: "openRound", node },
    { kind: "openRound", node },
    { kind: "openRound", node },
    { kind: "becomeCandidate", node },
    { kind: "becomeCandidate", node },
    { kind: "becomeFollower", node, leader: anyNode(scene) },
    { kind: "setHealth", node, healthy: dice.chance(75) },
    { kind: "closeRound", node },
  ]);
}

function bootstrap({ dice, params, frame }: Scene): Step | null {
  const blank = frame.cluster.nodes.filter(
    ({ localNode, lastAcceptedState }) =>
      isEligible(params, localNode) && lastAcceptedState.lastAcceptedConfiguration === NO_NODES,
  );
  if (blank.length === 0 || params.initConfs.length === 0) return null;
  return { kind: "bootstrap", node: dice.pick(blank).localNode, configuration: idsOf(dice.pick(params.initConfs)) };
}

/** Mostly delivers what is in flight, since uniformly random steps would hardly ever elect or commit. */
function nextStep(scene: Scene, pending: Delivery[], delivered: readonly Delivery[], layers: Layers): Step {
  const { dice, frame } = scene;
  const first = dice.chance(frame.index < 10 ? 80 : 5) && bootstrap(scene);
  if (first) return first;
  if (layers.periods && dice.chance(4)) return periodStep(scene);
  if (layers.preVotes && dice.chance(12)) return preVoteStep(scene);
  if (dice.chance(1.5)) return restart(scene);
  if (delivered.length > 0 && dice.chance(5)) return dice.pick(delivered.slice(-40));
  const isImpatient = dice.chance(Math.min(10, 70 / frame.cluster.nodes.length ** 2));
  if (pending.length === 0 || isImpatient) return dice.chance(15) ? election(scene) : write(scene);
  const [delivery] = pending.splice(dice.below(dice.chance(50) ? pending.length : 1), 1) as [Delivery];
  return dice.chance(6) ? { kind: "drop", delivery } : delivery;
}

/** The frames of `count` random steps from `start` on. A few of the steps are refused. */
export function randomFrames(dice: Dice, params: Params, start: Frame, count: number, layers: Layers = {}): Frame[] {
  const frames: Frame[] = [];
  const pending = [...start.flights.flying.values()].sort((a, b) => a.sentAt - b.sentAt).map((f) => f.delivery);
  const delivered = [...start.flights.landed.values()].map((flight) => flight.delivery);
  for (let frame = start; frames.length < count; ) {
    let next = advance(params, frame, nextStep({ dice, params, frame }, pending, delivered, layers));
    if (next.flight && next.step?.kind !== "drop") delivered.push(next.flight.delivery);
    if (next.outcome.type === "refused" && dice.chance(85)) {
      if (next.flight?.status !== "flying") continue;
      next = advance(params, frame, { kind: "drop", delivery: next.flight.delivery });
    }
    pending.push(...next.launched.map((flight) => flight.delivery));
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
  const frames = randomFrames(diceOf(seed), params, start, steps, options);
  return { setup, params, steps: frames.flatMap(({ step }) => step ?? []), frames: [start, ...frames] };
}

export function randomScenario(options: RandomRunOptions): Scenario {
  const { setup, steps } = randomRun(options);
  return newScenario(setup, steps);
}
