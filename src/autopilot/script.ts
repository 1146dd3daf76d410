import type { Frame } from "../engine/frame";
import { knownLeader, modeOf } from "../engine/modes";
import { replay } from "../engine/replay";
import { has, idsOf, setOf } from "../model/nodeSet";
import { InputError } from "../scenario/inputError";
import { LIMITS } from "../scenario/limits";
import { type ClusterSetup, plainCluster, type Scenario, type Step } from "../scenario/scenario";
import { formatCount } from "../scenario/text";
import { configurationsWithPlaceholders } from "./coordinator/bootstrap";
import { currentLeader, type Intervention, writeStep } from "./interventions";
import { type Options, withSettings } from "./settings";
import type { Simulation } from "./simulation";
import { takeOver } from "./takeOver";

export const stepsOf = (frames: readonly Frame[]): Step[] => frames.flatMap(({ step }) => step ?? []);

/** Nodes 1 to `size`, which bootstrap as real servers do. */
export const serverCluster = (size: number): ClusterSetup => ({
  ...plainCluster(size),
  bootstrapConfigurations: configurationsWithPlaceholders(size),
});

/** A leader is up and idle, and every node that is up follows it and has applied its latest state. */
export function isSettled(simulation: Simulation): boolean {
  const { frame, params } = simulation;
  const leader = currentLeader(frame);
  if (leader === null || has(frame.network.stopped, leader)) return false;
  const { role, state } = simulation.server(leader);
  const isCurrent = (id: number): boolean => {
    const log = frame.logs[id];
    const hasApplied = log?.state.term === state.currentTerm && log.state.version === state.lastPublishedVersion;
    return knownLeader(modeOf(frame.modes, id)) === leader && hasApplied && log.appliedAt !== null;
  };
  const isIdle = role?.name === "leader" && role.isIdle;
  return isIdle && idsOf(params.nodes).every((id) => has(frame.network.stopped, id) || isCurrent(id));
}

/** Longer than any chain of default timeouts. */
const SETTLE_TIMEOUT = 600_000;

/** A simulation driven by a script instead of a screen. */
export class Script {
  readonly simulation: Simulation;

  constructor(
    private readonly start: Scenario,
    options: Options,
  ) {
    this.simulation = takeOver(replay(start), start.steps.length, options);
  }

  /** Null while there is none. */
  get leader(): number | null {
    return currentLeader(this.simulation.frame);
  }

  do(...steps: readonly Intervention[]): this {
    for (const step of steps) this.simulation.intervene(step);
    return this;
  }

  write(value?: string): this {
    return this.do(writeStep(this.simulation, value));
  }

  set(changes: Readonly<Record<string, unknown>>): this {
    return this.do({ kind: "runAutopilot", ...withSettings(this.simulation.options, changes) });
  }

  wait(milliseconds: number, isOver: () => boolean = () => false): this {
    const { simulation } = this;
    const isFull = (): boolean => simulation.frame.index > LIMITS.steps;
    simulation.runUntil(simulation.now + milliseconds, () => isFull() || isOver());
    if (!isFull()) return this;
    const second = formatCount(Math.floor(simulation.now / 1000));
    throw new InputError(
      `This run passes the limit of ${formatCount(LIMITS.steps)} steps at second ${second}. Ask for a shorter one.`,
    );
  }

  settle(): this {
    const isOver = (): boolean => isSettled(this.simulation);
    return isOver() ? this : this.wait(SETTLE_TIMEOUT, isOver);
  }

  /** Lists only the bootstrap configurations that were used, beside the first. */
  scenario(): Scenario {
    const { start, simulation } = this;
    const steps = [...start.steps, ...stepsOf(simulation.output)];
    const used = new Set(steps.flatMap((step) => (step.kind === "bootstrap" ? setOf(step.configuration) : [])));
    const bootstrapConfigurations = start.cluster.bootstrapConfigurations.filter(
      (configuration, index) => index === 0 || used.has(setOf(configuration)),
    );
    return { ...start, cluster: { ...start.cluster, bootstrapConfigurations }, steps, autopilot: simulation.options };
  }
}
